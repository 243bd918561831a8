import type { DescriptionState } from "../../../shared/ipc/models.ts";
import type { Conversation } from "../../../shared/llm/chat.ts";
import type { CanonicalPersona } from "../../../shared/persona/persona.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { studioHome } from "../../library/home.ts";
import { boardMaterial } from "../../llm/board-material.ts";
import { buildPromptText, buildRequest } from "../../llm/build-request.ts";
import { connect } from "../../llm/connection.ts";
import { Descriptions } from "../../llm/descriptions.ts";
import { chatModelTakesImages, requireChoice } from "../../llm/model-settings.ts";
import { boardStatus, descriptionStatus } from "../../use-cases/board-status.ts";
import { commandBoards } from "../command-boards.ts";
import { type JsonFlag, printNote, printResult, reportFailure } from "../output.ts";
import { withLibrary } from "../with-library.ts";

export type DescribeFlags = JsonFlag & { again?: boolean };
export type PromptFlags = JsonFlag & Pick<Conversation, "playedBy" | "partner"> & { textOnly?: boolean };

function personaById(id: string): Promise<CanonicalPersona> {
  return withLibrary(async (library) => library.get(await library.resolve(id)));
}

export async function describeImages(id: string, flags: DescribeFlags): Promise<void> {
  const { imagesDir } = await personaById(id);
  const home = studioHome();
  const boards = commandBoards(home);
  const descriptions = new Descriptions(home);
  const { pictures, description, boardError } = await boardMaterial(boards, descriptions, imagesDir);

  async function describe(): Promise<DescriptionState> {
    if (!imagesDir)
      throw new StudioError(
        "empty-board",
        'This persona has no image folder. Give it one with "images set".',
      );
    if (boardError) throw new StudioError("folder_unreadable", boardError);
    const connection = connect(await requireChoice(home, process.env, "chat"), process.env);
    return descriptions.describe(pictures, connection, flags);
  }

  const state = await describe().catch((error: unknown) => ({ description, error: messageOf(error) }));
  const status = { ...(await boardStatus(home, boards, imagesDir)), ...descriptionStatus(state) };
  printResult(flags, status, () => status.description ?? "");
  if (state.error) reportFailure(state.error);
}

export async function printPrompt(id: string, flags: PromptFlags): Promise<void> {
  const persona = await personaById(id);
  const home = studioHome();
  const board = await boardMaterial(commandBoards(home), new Descriptions(home), persona.imagesDir);
  if (board.boardError) printNote(`warning: The board is left out. ${board.boardError}`);
  if (persona.body.chatInjection?.position === "none") {
    printNote("warning: The persona's placement is None, so its text is left out.");
  }

  const input = { persona, ...board, playedBy: flags.playedBy, partner: flags.partner, history: [] };
  if (flags.textOnly) {
    printResult(flags, { text: buildPromptText(input) }, ({ text }) => text);
  } else {
    const takesImages = await chatModelTakesImages(home, process.env);
    printResult({ json: true }, buildRequest({ ...input, takesImages }), String);
  }
}
