import { z } from "zod";
import { type ListedLorebook, lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import { newLorebook } from "../../shared/lorebook/lorebook.ts";
import {
  withLorebook,
  withoutLorebook,
  withoutLorebookAnywhere,
} from "../../shared/lorebook/lorebook-refs.ts";
import { patched } from "../../shared/lorebook/patch.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { editThrough } from "../../shared/persona/variants.ts";
import { SHELF } from "../library/records.ts";
import { defineUseCase } from "./use-case.ts";

const one = lorebookCalls["lorebook.load"].input;
const many = lorebookCalls["lorebook.trash"].input;
const linking = lorebookCalls["lorebook.link"].input;

/** The id that a person meant by an id or the start of one. */
export const resolveLorebookId = defineUseCase(z.string(), ({ library }, typed) =>
  library.lorebooks.resolve(typed),
);

export const listLorebooks = defineUseCase(
  lorebookCalls["lorebook.list"].input,
  async ({ library }, query): Promise<ListedLorebook[]> => {
    const lorebooks = await library.lorebooks.list(query?.trashed ? "trash" : SHELF);
    const users = lorebooks.length ? await library.catalogue.lorebookUsers() : undefined;
    return lorebooks.map((lorebook) => ({
      ...lorebook,
      usedBy: (users?.get(lorebook.id) ?? []).map(({ id, name }) => ({ id, name })),
    }));
  },
);

export const searchLorebooks = defineUseCase(
  lorebookCalls["lorebook.search"].input,
  ({ library }, { search }) => library.lorebooks.search(search),
);

export const loadLorebook = defineUseCase(one, ({ library }, { id }) => library.lorebooks.load(id));

export const saveLorebook = defineUseCase(
  lorebookCalls["lorebook.save"].input,
  ({ library }, { id, draft, revision }) => library.lorebooks.save(id, draft, revision),
);

const patching = lorebookCalls["lorebook.patch"].input;

export const patchLorebook = defineUseCase(patching, ({ library }, { id, patch, revision }) =>
  library.lorebooks.saveIfCurrent(id, revision, (draft) => patched(draft, patch)),
);

/** For an edit whose page is gone. If the lorebook has moved on since, that version is kept as a copy. */
export const rescueLorebook = defineUseCase(patching, async ({ library }, { id, patch, revision }) =>
  library.lorebooks.save(id, patched((await library.lorebooks.load(id)).draft, patch), revision),
);

export const glanceAtLorebook = defineUseCase(one, ({ library }, { id }) => library.lorebooks.glance(id));

export const createLorebook = defineUseCase(
  lorebookCalls["lorebook.create"].input,
  ({ library }, { draft = newLorebook() }) => library.lorebooks.add(draft),
);

export const duplicateLorebooks = defineUseCase(many, ({ library }, { ids }) =>
  library.lorebooks.duplicate(ids),
);

export const trashLorebooks = defineUseCase(many, ({ library }, { ids }) => library.lorebooks.trash(ids));

export const restoreLorebooks = defineUseCase(many, ({ library }, { ids }) => library.lorebooks.restore(ids));

export const purgeLorebooks = defineUseCase(many, async ({ library }, { ids }) =>
  (await import("../library/purge/purge-lorebooks.ts")).purgeLorebooks(library, ids),
);

export const listLorebookVersions = defineUseCase(one, async ({ library: { lorebooks } }, { id }) =>
  lorebooks.history.distinct(await lorebooks.get(id)),
);

export const keepLorebookVersion = defineUseCase(one, ({ library }, { id }) =>
  library.lorebooks.keepVersion(id),
);

export const linkLorebook = defineUseCase(linking, async ({ library }, { id, personas }) => {
  const lorebook = await library.lorebooks.get(id);
  for (const persona of personas) await library.edit(persona, (draft) => withLorebook(draft, lorebook));
});

export const unlinkLorebook = defineUseCase(linking, async ({ library }, { id, personas }) => {
  for (const persona of personas) await library.edit(persona, (draft) => withoutLorebookAnywhere(draft, id));
});

/** For one persona, or for one variant of it. */
export const setLorebookLinked = defineUseCase(
  one.extend({ persona: personaId, variant: z.string().optional(), isLinked: z.boolean() }),
  async ({ library }, { id, persona, variant, isLinked }) => {
    const lorebook = await library.lorebooks.get(id);
    await library.edit(persona, (draft) =>
      editThrough(draft, variant, (plain) =>
        isLinked ? withLorebook(plain, lorebook) : withoutLorebook(plain, id),
      ),
    );
  },
);
