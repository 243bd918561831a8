import type { Plan } from "../../../shared/assist/plan.ts";
import type { Proposal } from "../../../shared/assist/proposal.ts";
import { descriptionText } from "../../../shared/llm/chat.ts";
import { takesImages } from "../../../shared/llm/providers.ts";
import { hasCode, StudioError } from "../../../shared/studio-error.ts";
import type { BoardMaterial } from "../board-material.ts";
import type { Endpoint } from "../endpoint.ts";
import { propose, type Watching } from "./propose.ts";

/** Drafts from the pictures, or from their stored description where the model cannot see or refuses them. */
export async function proposeFromBoard(
  endpoint: Endpoint,
  plan: Plan,
  { pictures, description, boardError }: BoardMaterial,
  watching: Watching,
): Promise<Proposal> {
  if (boardError) throw new StudioError("folder_unreadable", boardError);
  if (!pictures.length)
    throw new StudioError("empty-board", "The image board has no pictures to draft from.");
  try {
    if (takesImages(endpoint)) return await propose(endpoint, plan, { lore: [], pictures }, watching);
  } catch (error) {
    if (!hasCode(error, "no-image-input")) throw error;
  }
  if (!description) {
    throw new StudioError(
      "no-image-input",
      `${endpoint.model} does not take images, and the board has no description. Describe it once with a model that does.`,
    );
  }
  const sources = { lore: [], pictures: [], description: descriptionText(description) };
  const proposal = await propose(endpoint, plan, sources, watching);
  const age = description.isOutdated ? ", which is out of date" : "";
  const note = `${endpoint.model} does not take images, so it read the board's description${age}.`;
  return { ...proposal, notes: [note, ...proposal.notes] };
}
