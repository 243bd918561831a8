import { randomBytes } from "node:crypto";
import { startApi } from "../../api/server.ts";
import { localImaging } from "../../imaging/imaging.ts";
import { Library, studioHome } from "../../library/library.ts";
import { commandBoards } from "../command-boards.ts";
import { type JsonFlag, printResult, usageError } from "../output.ts";

export type ServeFlags = JsonFlag & { port: number };

const BEARER_TOKEN = /^[\w.~+/-]+=*$/;

export async function serve(flags: ServeFlags): Promise<void> {
  const given = process.env.PERSONA_STUDIO_TOKEN?.trim();
  if (given && !BEARER_TOKEN.test(given)) {
    throw usageError("PERSONA_STUDIO_TOKEN may hold only letters, digits and . _ ~ + / -");
  }
  const token = given || randomBytes(24).toString("base64url");
  const library = await Library.open(studioHome());
  const services = { library, boards: commandBoards(library.home), imaging: localImaging, env: process.env };
  const { url } = await startApi(services, { port: flags.port, token });
  // A token that the caller chose stays out of whatever collects this output.
  printResult(flags, { url, token: given ? null : token }, () =>
    [
      `Listening on ${url}`,
      `Token: ${given ? "from PERSONA_STUDIO_TOKEN" : token}`,
      "Press Ctrl+C to stop.",
    ].join("\n"),
  );
}
