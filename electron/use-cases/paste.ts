/** Sites with only a paste box. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { writingCalls } from "../../shared/ipc/writing.ts";
import { pasteText, SITE_DEFAULTS } from "../../shared/lenses/paste-text.ts";
import type { Pasted, Site } from "../../shared/lenses/site.ts";
import { findVariant, resolve } from "../../shared/persona/variants.ts";
import type { Library } from "../library/library.ts";
import { sites } from "../library/presets.ts";
import type { PersonaRecord } from "../library/records.ts";
import { defineUseCase } from "./use-case.ts";

const request = writingCalls["paste.copy"].input;

export const pasteReport = z.object({
  site: z.string(),
  text: z.string(),
  characters: z.number(),
  tokens: z.number(),
  budget: z.number().nullable(),
  unit: z.enum(["characters", "tokens"]),
  over: z.number().describe("How far the text is over the budget, or 0"),
  state: z.enum(["never-copied", "up-to-date", "behind"]),
  copiedAt: z.string().nullable(),
});

interface Paste {
  site: Site;
  variant?: string;
  text: string;
  last?: Pasted;
}

async function pasteFor(
  library: Library,
  record: PersonaRecord,
  asked: z.infer<typeof request>,
): Promise<Paste> {
  const site = await sites.require(library, asked.site);
  const variant = asked.variant === undefined ? undefined : findVariant(record, asked.variant).id;
  const last = record.pasted?.find((copy) => copy.site === site.id && copy.variant === variant);
  return { site, variant, text: pasteText(resolve(record, variant), site), last };
}

export const listSites = defineUseCase(z.void(), ({ library }) => sites.list(library));

export const saveSite = defineUseCase(writingCalls["sites.save"].input, ({ library }, site) =>
  sites.save(library, site),
);

/** Changes the site that was `typed`, or adds it. A budget of 0 is none. */
export const setSite = defineUseCase(
  z.object({ typed: z.string(), changes: z.custom<Partial<Site>>() }),
  async (studio, { typed, changes }): Promise<Site> => {
    const before = (await sites.find(studio.library, typed)) ?? {
      id: randomUUID(),
      name: typed,
      ...SITE_DEFAULTS,
    };
    const site = { ...before, ...changes, ...(changes.budget === 0 && { budget: undefined }) };
    await saveSite(studio, site);
    return site;
  },
);

export const deleteSite = defineUseCase(writingCalls["sites.delete"].input, async ({ library }, { name }) =>
  sites.remove(library, (await sites.require(library, name)).id),
);

export const lastCopies = defineUseCase(
  writingCalls["paste.copies"].input,
  async ({ library }, { id }) => (await library.get(id)).pasted ?? [],
);

export const measurePaste = defineUseCase(
  request,
  async ({ library }, asked): Promise<z.infer<typeof pasteReport>> => {
    const { site, text, last } = await pasteFor(library, await library.get(asked.id), asked);
    const { tokensIn } = await import("../../shared/token-count.ts");
    const counts = { characters: text.length, tokens: tokensIn(text) };
    return {
      site: site.name,
      text,
      ...counts,
      budget: site.budget ?? null,
      unit: site.unit,
      over: site.budget ? Math.max(0, counts[site.unit] - site.budget) : 0,
      state: !last ? "never-copied" : last.text === text ? "up-to-date" : "behind",
      copiedAt: last?.copiedAt ?? null,
    };
  },
);

/** Gives the text for the site, and remembers it as the last copied. A read-only library only gives it. */
export const copyForSite = defineUseCase(request, async ({ library }, asked): Promise<string> => {
  const { site, variant, text } = await pasteFor(library, await library.get(asked.id), asked);
  if ((await library.load(asked.id)).readOnly) return text;
  const known = (await sites.list(library)).map(({ id }) => id);
  await library.update([asked.id], (record) => {
    const others = (record.pasted ?? []).filter(
      (copy) => known.includes(copy.site) && (copy.site !== site.id || copy.variant !== variant),
    );
    return {
      ...record,
      pasted: [...others, { site: site.id, variant, text, copiedAt: new Date().toISOString() }],
    };
  });
  return text;
});
