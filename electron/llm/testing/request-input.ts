import type { PersonaBody } from "../../../shared/persona/persona.ts";
import type { BoardPicture } from "../board-message.ts";
import type { RequestInput } from "../build-request.ts";

export const FACE: BoardPicture = {
  role: "appearance",
  isSheet: false,
  mediaType: "image/png",
  base64: "RkFDRQ==",
};
export const CLIP: BoardPicture = {
  role: "vibe",
  isSheet: true,
  mediaType: "image/jpeg",
  base64: "Q0xJUA==",
};

export function requestInput(
  changes: Partial<RequestInput> = {},
  body: Partial<PersonaBody> = {},
): RequestInput {
  return {
    persona: { body: { name: "Wren", brief: "BRIEF", content: "{{user}} keeps bees.", ...body } },
    pictures: [FACE, CLIP],
    takesImages: true,
    playedBy: "user",
    history: [{ role: "user", content: "Hello?" }],
    ...changes,
  };
}
