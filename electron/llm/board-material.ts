import type { BoardDescription } from "../../shared/llm/chat.ts";
import type { Boards } from "../board/boards.ts";
import type { BoardPlace } from "../board/plan.ts";
import type { BoardPicture } from "./board-message.ts";
import type { Descriptions } from "./descriptions.ts";

export interface BoardMaterial {
  pictures: BoardPicture[];
  description?: BoardDescription;
  /** Why the folder could not be read. A request still goes ahead, without the board. */
  boardError?: string;
}

/** What a request needs of a board. It comes from the snapshot and the cache; no model is called. */
export async function boardMaterial(
  boards: Boards,
  descriptions: Descriptions,
  place: Partial<BoardPlace> | undefined,
): Promise<BoardMaterial> {
  if (!place?.imagesDir) return { pictures: [] };
  const { images, error } = await boards.withImages({ ...place, imagesDir: place.imagesDir });
  const pictures = images.map(({ role, timestamps, mime, bytes }) => ({
    role,
    isSheet: timestamps !== null,
    mediaType: mime,
    base64: Buffer.from(bytes).toString("base64"),
  }));
  const { description } = await descriptions.readFor(pictures, place.id);
  return { pictures, description, boardError: error ?? undefined };
}
