import { pick } from "es-toolkit";
import { z } from "zod";
import { libraryCalls } from "../../shared/ipc/library.ts";
import { shelfPreferences, shelfQuery } from "../../shared/library/shelf.ts";
import { settingsFile } from "../files/settings.ts";
import { shelfPage } from "../library/catalogue/shelf-page.ts";
import { defineUseCase, perStudio, type Studio } from "./use-case.ts";

const preferencesOf = perStudio(({ home }: Studio) => settingsFile(home, "shelf", shelfPreferences));

const isAnyOf = (names: (string | undefined)[], wanted: string | undefined): boolean =>
  wanted === undefined || names.some((name) => name?.toLowerCase() === wanted.trim().toLowerCase());

/** `tag` and `folder` narrow the query further, and may be typed in any case. */
export const listPersonas = defineUseCase(
  shelfQuery.extend({ tag: z.string().optional(), folder: z.string().optional() }),
  async ({ library }, { tag, folder, ...query }) =>
    (await library.list(query)).filter(
      (found) => isAnyOf(found.tags, tag) && isAnyOf([found.folder], folder),
    ),
);

export const readShelfPage = defineUseCase(
  libraryCalls["shelf.page"].input,
  ({ library }, { query, offset, limit }) => shelfPage(library, query, offset, limit),
);

export const commonTags = defineUseCase(libraryCalls["persona.commonTags"].input, ({ library }, { ids }) =>
  library.catalogue.commonTags(ids),
);

export const readFiling = defineUseCase(libraryCalls["shelf.filing"].input, async ({ library }, { ids }) => {
  const wanted = new Set(ids);
  const inPlace = async (place: "personas" | "trash") =>
    (await library.catalogue.all(place))
      .filter(({ id }) => wanted.has(id))
      .map((found) => ({
        ...pick(found, ["id", "name", "tags", "folder", "favourite"]),
        trashed: place === "trash",
      }));
  return [...(await inPlace("personas")), ...(await inPlace("trash"))];
});

export const noteOpened = defineUseCase(libraryCalls["persona.opened"].input, ({ library }, { id }) =>
  library.readOnly ? undefined : library.recents.note(id),
);

export const shelfAsLeft = defineUseCase(z.void(), async (studio) => {
  const [last] = await studio.library.recents.ids();
  const found = last ? await studio.library.records.find(last).catch(() => undefined) : undefined;
  return {
    preferences: await preferencesOf(studio).read(),
    lastOpened: found?.place === "personas" ? last : undefined,
  };
});

export const rememberShelf = defineUseCase(shelfPreferences, (studio, chosen) =>
  preferencesOf(studio).write(chosen),
);

export const libraryOverview = defineUseCase(z.void(), ({ library }) => library.overview());
