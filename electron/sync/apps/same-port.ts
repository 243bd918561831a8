import type { Wire } from "../../../codecs/carriers/wire.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { AppClient } from "./http.ts";

/** Lumiverse and Marinara have the same default port, so each is asked for by a route of its own. */
export async function assertIsApp(origin: string, wanted: "Lumiverse" | "Marinara"): Promise<Wire> {
  const probes = {
    Lumiverse: ["/api/v1/runtime-config", "safeThemeMode"],
    Marinara: ["/api/health", "version"],
  } as const;
  const answerOf = async (app: keyof typeof probes, allow: number[]): Promise<Wire | undefined> => {
    const { json } = await new AppClient(wanted, origin).call(probes[app][0], { allow });
    return json.has(probes[app][1]) ? json : undefined;
  };
  const answer = await answerOf(wanted, [404]);
  if (answer) return answer;
  const other = wanted === "Lumiverse" ? "Marinara" : "Lumiverse";
  const isOther = await answerOf(other, [401, 403, 404]);
  throw new StudioError(
    "wrong-app",
    isOther ? `${origin} is ${other}, not ${wanted}.` : `${origin} answers, but is not ${wanted}.`,
  );
}
