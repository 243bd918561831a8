import { resolve } from "node:path";
import { asTurns, type Conversation } from "../../../shared/llm/chat.ts";
import { boardStatus, descriptionStatus } from "../../use-cases/board-status.ts";
import { describeBoard } from "../../use-cases/descriptions.ts";
import { drawToFile } from "../../use-cases/drawings.ts";
import { resolveId, showPersona } from "../../use-cases/personas.ts";
import { buildPrompt } from "../../use-cases/prompt.ts";
import { type JsonFlag, printNote, printResult, reportFailure, usageError } from "../output.ts";
import type { VariantFlags } from "../variant-options.ts";
import { exitOnSignals, withStudio } from "../with-studio.ts";

export type DescribeFlags = JsonFlag & { again?: boolean };
export type DrawFlags = JsonFlag &
  Pick<VariantFlags, "variant"> & { prompt: string; out: string; references?: boolean; force?: boolean };
export type PromptFlags = JsonFlag &
  VariantFlags &
  Pick<Conversation, "playedBy" | "partner"> & { textOnly?: boolean; lens?: string; message?: string[] };

export function describeImages(typed: string, flags: DescribeFlags): Promise<void> {
  exitOnSignals();
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    const state = await describeBoard(studio, { id, again: flags.again });
    const status = { ...(await boardStatus(studio, { id })), ...descriptionStatus(state) };
    printResult(flags, status, () => status.description ?? "");
    if (state.error) reportFailure(state.error);
  });
}

export function drawImage(typed: string, { prompt, variant, out, ...flags }: DrawFlags): Promise<void> {
  if (!prompt.trim()) throw usageError("--prompt is empty. Say what to draw.");
  if (/[\\/]$/.test(out)) throw usageError(`${out} is a folder. Name a file.`);
  exitOnSignals();
  return withStudio(async (studio) => {
    const drawn = await drawToFile(studio, {
      id: await resolveId(studio, typed),
      variant,
      prompt,
      personaReference: flags.references ?? false,
      file: resolve(out),
      replace: flags.force ?? false,
    });
    if (drawn.warning) printNote(`warning: ${drawn.warning}`);
    printResult(flags, drawn, ({ file }) => `Wrote ${file}`);
  });
}

export function printPrompt(
  typed: string,
  { playedBy, partner, variant, withDetails, ...flags }: PromptFlags,
): Promise<void> {
  exitOnSignals();
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    // Text needs no model, so a wrong model setting must not stop it.
    const takesImages = flags.textOnly ? false : undefined;
    const { messages, text, boardError, loreNotes } = await buildPrompt(studio, {
      id,
      playedBy,
      partner,
      variant,
      withDetails,
      lens: flags.lens,
      history: asTurns(flags.message ?? []),
      takesImages,
    });
    if (boardError) printNote(`warning: The board is left out. ${boardError}`);
    for (const note of loreNotes) printNote(`note: ${note}`);
    const { chatInjection } = (await showPersona(studio, { id, variant })).body;
    if (chatInjection?.position === "none" && (!flags.lens || !text)) {
      printNote("warning: The persona's placement is None, so its text is left out.");
    }
    if (flags.textOnly) printResult(flags, { text }, () => text);
    else printResult({ json: true }, messages, String);
  });
}
