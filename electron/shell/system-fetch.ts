import { type Session, session } from "electron";
import { once } from "es-toolkit";
import { withoutDictionaries } from "./confinement.ts";

/** Kept in memory, and apart from the page's session, which refuses every request. */
const modelSession = once((): Session => {
  const made = session.fromPartition("models", { cache: false });
  withoutDictionaries(made);
  return made;
});

/** Chromium's network stack, which knows the system's proxy and certificates. */
export const systemFetch: typeof fetch = (url, init) =>
  modelSession().fetch(String(url), { ...init, credentials: "omit" });
