import { randomBytes } from "node:crypto";
import { startApi } from "../../api/server.ts";
import { openStudio } from "../../use-cases/open-studio.ts";
import { type JsonFlag, printResult, usageError } from "../output.ts";
import { exitOnSignals } from "../with-studio.ts";

export type ServeFlags = JsonFlag & { port: number };

const BEARER_TOKEN = /^[\w.~+/-]+=*$/;

export async function serve(flags: ServeFlags): Promise<void> {
  const given = process.env.PERSONA_STUDIO_TOKEN?.trim();
  if (given && !BEARER_TOKEN.test(given)) {
    throw usageError("PERSONA_STUDIO_TOKEN may hold only letters, digits and . _ ~ + / -");
  }
  const token = given || randomBytes(24).toString("base64url");
  exitOnSignals();
  const { url } = await startApi(await openStudio(), { port: flags.port, token });
  // A token that the caller chose stays out of whatever collects this output.
  printResult(flags, { url, token: given ? null : token }, () =>
    [
      `Listening on ${url}`,
      `Token: ${given ? "from PERSONA_STUDIO_TOKEN" : token}`,
      "Press Ctrl+C to stop.",
    ].join("\n"),
  );
}
