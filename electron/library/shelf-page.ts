import { foldText, searchTerms } from "../../shared/library/search-text.ts";
import type { Excerpt, PersonaSummary, ShelfPage, ShelfQuery } from "../../shared/library/shelf.ts";
import { mapFiles } from "../files/durable-files.ts";
import { excerptOf } from "./excerpt.ts";
import type { Library } from "./library.ts";
import { distinctions } from "./namesakes.ts";
import { allWrittenTexts } from "./persona-text.ts";

async function explainMatch(
  library: Library,
  persona: PersonaSummary,
  terms: string[],
): Promise<Excerpt | undefined> {
  const term = terms.find((candidate) => !foldText(persona.name).includes(candidate));
  if (!term) return undefined;
  // A record that has just gone or broken loses its excerpt; the next change event drops the row.
  const record = await library.get(persona.id).catch(() => undefined);
  return record && excerptOf([...allWrittenTexts(record), ...record.tags, record.folder ?? ""], term);
}

/** One stretch of the shelf, so that the page never holds more rows than it can show. */
export async function shelfPage(
  library: Library,
  query: ShelfQuery,
  offset: number,
  limit: number,
): Promise<ShelfPage> {
  const matches = await library.list(query);
  const shown = matches.slice(offset, offset + limit);
  const labels = distinctions(
    shown,
    await library.catalogue.all(query.scope.kind === "trash" ? "trash" : "personas"),
  );
  const terms = searchTerms(query.search);
  const rows = await mapFiles(shown, async (persona) => ({
    ...persona,
    distinction: labels.get(persona.id),
    excerpt: await explainMatch(library, persona, terms),
  }));
  return { total: matches.length, offset, rows };
}
