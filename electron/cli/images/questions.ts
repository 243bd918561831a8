/** What `images set` asks in a terminal. Questions go to standard error, so `--json` stays clean. */

import { homedir } from "node:os";
import { createInterface } from "node:readline";
import { attemptAsync } from "es-toolkit";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { checkFolder } from "../../use-cases/board.ts";
import { listPersonas } from "../../use-cases/shelf.ts";
import type { Studio } from "../../use-cases/use-case.ts";
import { printNote, shortId } from "../output.ts";

type Ask = (question: string) => Promise<string>;

const MOST_LISTED = 20;

export async function askForMissing(studio: Studio, id?: string): Promise<{ id: string; dir: string }> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Unlike `question`, the iterator keeps lines that are typed ahead, and ends on Ctrl+C or Ctrl+D.
  const lines = terminal[Symbol.asyncIterator]();
  const ask: Ask = async (question) => {
    terminal.setPrompt(question);
    terminal.prompt();
    const { value, done } = await lines.next();
    if (done) throw new StudioError("cancelled", "Cancelled. Nothing was changed.");
    return value.trim() || ask(question);
  };
  try {
    return { id: id ?? (await askPersona(studio, ask)), dir: await askFolder(studio, ask) };
  } finally {
    terminal.close();
  }
}

async function askPersona(studio: Studio, ask: Ask): Promise<string> {
  let matches = await listPersonas(studio, {});
  if (matches.length === 0)
    throw new StudioError("not-found", "The library has no personas. Import one first.");
  for (;;) {
    const listed = matches.slice(0, MOST_LISTED);
    for (const [index, { id, name }] of listed.entries()) {
      printNote(`${String(index + 1).padStart(3)}  ${shortId(id)}  ${name}`);
    }
    if (matches.length > listed.length) printNote(`     and ${matches.length - listed.length} more`);
    const answer = await ask("Which persona? (a number, or words to search for) ");
    const chosen =
      listed[Number(answer) - 1] ?? matches.find(({ id }) => answer.length >= 8 && id.startsWith(answer));
    if (chosen) return chosen.id;
    const found = await listPersonas(studio, { search: answer });
    if (found.length > 0) matches = found;
    else printNote("Nothing matches that.");
  }
}

async function askFolder(studio: Studio, ask: Ask): Promise<string> {
  for (;;) {
    const folder = asShellWouldRead(await ask("Image folder: "));
    const [error] = await attemptAsync(() => checkFolder(studio, { directory: folder }));
    if (!error) return folder;
    printNote(messageOf(error));
  }
}

/** A folder dragged into a terminal arrives quoted or escaped, and people type `~`. */
function asShellWouldRead(typed: string): string {
  const unescaped = process.platform === "win32" ? typed : typed.replaceAll(/\\(.)/g, "$1");
  return (/^(["'])(.*)\1$/.exec(typed)?.[2] ?? unescaped).replace(/^~(?=$|[\\/])/, homedir);
}
