import { attemptAsync, zip } from "es-toolkit";
import { z } from "zod";
import { libraryCalls } from "../../shared/ipc/library.ts";
import { assignments, withAssignments } from "../../shared/persona/assignments.ts";
import { blockField } from "../../shared/persona/blocks.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { liveLinks } from "../../shared/persona/link.ts";
import {
  type PersonaBody,
  type PersonaDraft,
  personaId,
  type Variant,
} from "../../shared/persona/persona.ts";
import { editThrough, findVariant, overridesOf, resolve } from "../../shared/persona/variants.ts";
import { mapFiles } from "../files/durable-files.ts";
import { defineUseCase } from "./use-case.ts";

const one = z.object({ id: personaId });
const many = z.object({ ids: z.array(personaId) });

export interface ShownPersona {
  id: string;
  body: PersonaBody;
  /** What an app with one text box gets. */
  text: string;
  variants: { id: string; name: string }[];
  /** For a variant: where it does not follow the base, as `variants reset` names it. */
  overrides?: string[];
  links: { platform: string; key: string; variant?: string }[];
}

/** The id that a person meant by an id or the start of one. */
export const resolveId = defineUseCase(z.string(), ({ library }, typed) => library.resolve(typed));

/** `resolveId` for many, in order. One that fits no persona, or a damaged one, stops no other. */
export const resolveEachId = defineUseCase(z.array(z.string()), ({ library }, typed) => {
  const resolveOne = library.resolver();
  return mapFiles(typed, (each) => attemptAsync(async () => (await library.get(await resolveOne(each))).id));
});

/** The whole record, escrow included: a door picks what it gives out. */
export const readPersona = defineUseCase(one, ({ library }, { id }) => library.get(id));

export const loadPersona = defineUseCase(one, ({ library }, { id }) => library.load(id));

const inVariant = one.extend({ variant: z.string().optional() });

function ownParts({ body }: PersonaDraft, variant: Variant): string[] {
  const switched = (body.blocks ?? []).filter(({ id }) => id in (variant.switches ?? {}));
  return [...overridesOf(variant), ...switched.map(({ id, label }) => blockField(label || id))];
}

export const showPersona = defineUseCase(
  inVariant,
  async ({ library }, { id, variant }): Promise<ShownPersona> => {
    const persona = await library.get(id);
    const plain = resolve(persona, variant);
    return {
      id,
      body: plain.body,
      text: injectedText(plain),
      variants: (persona.variants ?? []).map(({ id, name }) => ({ id, name })),
      ...(variant !== undefined && { overrides: ownParts(persona, findVariant(persona, variant)) }),
      links: liveLinks(persona).map(({ platform, key, variant }) => ({ platform, key, variant })),
    };
  },
);

export const createPersona = defineUseCase(
  libraryCalls["persona.create"].input,
  async ({ library }, { draft = { body: { name: "", content: "" } }, ...filing }) =>
    (await library.add([{ sendsDetails: true, ...draft, ...filing }]))[0] as string,
);

export const savePersona = defineUseCase(
  libraryCalls["persona.save"].input,
  ({ library }, { id, draft, revision }) => library.save(id, draft, revision),
);

export const savePersonaIfCurrent = defineUseCase(
  libraryCalls["persona.saveIfCurrent"].input,
  ({ library }, { id, draft, revision }) => library.saveIfCurrent(id, revision, () => draft),
);

/** Changes these fields and no other, whatever else is being saved meanwhile. */
export const setFields = defineUseCase(
  inVariant.extend({ assignments }),
  ({ library }, { id, variant, assignments }) =>
    library.edit(id, (draft) => editThrough(draft, variant, (plain) => withAssignments(plain, assignments))),
);

export const duplicatePersonas = defineUseCase(many, async ({ library }, { ids }) => {
  const { giveOwnBoard } = await import("../board/own-board.ts");
  const copies = await library.duplicate(ids);
  await mapFiles(zip(copies, ids), ([copy, original]) => giveOwnBoard(library, copy, original));
  return copies;
});

export const organisePersonas = defineUseCase(
  libraryCalls["persona.organise"].input,
  ({ library }, { ids, changes }) => library.organise(ids, changes),
);

export const trashPersonas = defineUseCase(many, ({ library }, { ids }) => library.trash(ids));

export const restorePersonas = defineUseCase(many, ({ library }, { ids }) => library.restore(ids));

export const purgePersonas = defineUseCase(many, async (studio, { ids }) =>
  (await import("./purge.ts")).deleteForGood(studio, ids),
);

export const listVersions = defineUseCase(one, async ({ library }, { id }) =>
  library.history.distinct(await library.get(id)),
);

export const keepVersion = defineUseCase(one, ({ library }, { id }) => library.keepVersion(id));
