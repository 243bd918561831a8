/** Several portraits, for the doors that have no draft to edit. */
import { z } from "zod";
import { findNamed, isSameName } from "../../shared/persona/named.ts";
import { type PersonaDraft, type PortraitChoice, personaId } from "../../shared/persona/persona.ts";
import {
  everyPortrait,
  withoutPortrait,
  withPortraitAdded,
  withPortraitChanged,
} from "../../shared/persona/portrait-list.ts";
import { withPortraitInUse } from "../../shared/persona/portraits.ts";
import { editThrough } from "../../shared/persona/variants.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { portraitFromFile } from "./portraits.ts";
import { defineUseCase } from "./use-case.ts";

const ofPortrait = z.object({
  id: personaId,
  portrait: z.string().describe("Its label, or its number in the list, from 1"),
});

function findPortrait(draft: PersonaDraft, typed: string): PortraitChoice {
  const numbered = everyPortrait(draft).map((choice, index) => ({ id: String(index + 1), choice }));
  return findNamed(numbered, ({ id, choice }) => choice.label ?? id, typed, "portrait").choice;
}

export const addPortrait = defineUseCase(
  z.object({ id: personaId, path: z.string(), label: z.string().trim() }),
  async (studio, { id, path, label }) => {
    const asset = await portraitFromFile(studio, { path });
    await studio.library.edit(id, (draft) => {
      if (
        everyPortrait(draft).some(
          (other) => other.ref !== asset.ref && other.label && isSameName(other.label, label),
        )
      )
        throw new StudioError("exists", `There is a portrait “${label}” already.`);
      return withPortraitChanged(withPortraitAdded(draft, asset), asset.ref, { label });
    });
  },
);

export const choosePortrait = defineUseCase(
  ofPortrait.extend({ variant: z.string().optional().describe("A variant's name or id") }),
  ({ library }, { id, portrait, variant }) =>
    library.edit(id, (draft) =>
      editThrough(draft, variant, (plain) => withPortraitInUse(plain, findPortrait(draft, portrait))),
    ),
);

export const removePortrait = defineUseCase(ofPortrait, ({ library }, { id, portrait }) =>
  library.edit(id, (draft) => withoutPortrait(draft, findPortrait(draft, portrait).ref)),
);
