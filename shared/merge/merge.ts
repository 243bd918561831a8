/** The one three-way merge, for import, send and the merging of two personas alike. */

import { draftOf } from "../persona/draft-of.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { type Choose, type Conflict, recording } from "./conflict.ts";
import { mergeLorebookRefs, mergeOtherPortraits, mergePortrait } from "./merge-attachments.ts";
import { mergeBlocks } from "./merge-blocks.ts";
import { mergeFields } from "./merge-fields.ts";
import { mergeVariants } from "./merge-variants.ts";
import { mergeWriting } from "./merge-writing.ts";
import type { Sides } from "./sides.ts";

export interface Merged {
  draft: PersonaDraft;
  /** Every conflict, however it was decided. They are the same whatever is chosen. */
  conflicts: Conflict[];
}

/** What a merge would do, for the user to look at. `draft` keeps ours in every conflict. */
export interface MergePreview extends Merged {
  ours: PersonaDraft;
}

const STEPS = [mergeFields, mergeWriting, mergeBlocks, mergeLorebookRefs, mergePortrait, mergeOtherPortraits];

const mergePlain = (ours: PersonaDraft, sides: Sides): PersonaDraft =>
  STEPS.reduce((merged, step) => step(merged, sides), ours);

export function merge(ours: PersonaDraft, sides: Omit<Sides, "ask">, choose: Choose): Merged {
  const { ask, conflicts } = recording(choose);
  const draft = mergeVariants(mergePlain(draftOf(ours), { ...sides, ask }), { ...sides, ask }, mergePlain);
  return { draft: draftOf(draft), conflicts };
}
