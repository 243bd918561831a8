import { z } from "zod";
import type { Board } from "../../shared/board/board.ts";
import type { DescriptionState } from "../../shared/ipc/models.ts";
import { descriptionText } from "../../shared/llm/chat.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { boardOf } from "../board/build-board.ts";
import { type BoardPlace, emptyPlan } from "../board/plan.ts";
import { type BoardMaterial, boardMaterial } from "../llm/board-material.ts";
import { Descriptions } from "../llm/descriptions.ts";
import { boardsOf } from "./boards-of.ts";
import { defineUseCase, perStudio, type Workbench } from "./use-case.ts";

/** What `images status` prints. `directory` is null for a persona with no folder. */
export type BoardStatus = Omit<Board, "directory"> & {
  directory: string | null;
  description: string | null;
  descriptionOutdated: boolean;
  descriptionError: string | null;
};

export const descriptionsOf = perStudio(({ home }: Workbench) => new Descriptions(home));

export function materialIn(
  studio: Workbench,
  place: Partial<BoardPlace> | undefined,
): Promise<BoardMaterial> {
  return boardMaterial(boardsOf(studio), descriptionsOf(studio), place);
}

export function descriptionStatus({
  description,
  error,
}: DescriptionState): Pick<BoardStatus, "description" | "descriptionOutdated" | "descriptionError"> {
  return {
    description: description ? descriptionText(description) : null,
    descriptionOutdated: description?.isOutdated ?? false,
    descriptionError: error ?? null,
  };
}

async function statusOf(
  studio: Workbench,
  { imagesDir, ...persona }: Partial<BoardPlace>,
): Promise<BoardStatus> {
  if (imagesDir === undefined)
    return { ...boardOf(emptyPlan(""), []), directory: null, ...descriptionStatus({}) };
  const place = { ...persona, imagesDir };
  const { description } = await materialIn(studio, place);
  return { ...(await boardsOf(studio).snapshot(place)), ...descriptionStatus({ description }) };
}

export const folderStatus = defineUseCase(
  z.object({ directory: z.string().optional() }),
  (studio: Workbench, { directory }) => statusOf(studio, { imagesDir: directory }),
);

export const boardStatus = defineUseCase(
  z.object({ id: personaId, refresh: z.boolean().default(false) }),
  async (studio, { id, refresh }) => {
    const { imagesDir, boardChoices } = await studio.library.get(id);
    if (refresh && imagesDir) await boardsOf(studio).refresh({ id, imagesDir, boardChoices });
    return statusOf(studio, { id, imagesDir, boardChoices });
  },
);
