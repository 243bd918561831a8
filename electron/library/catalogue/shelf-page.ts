import { readFileSync } from "node:fs";
import { attempt } from "es-toolkit";
import { foldText, searchTerms } from "../../../shared/library/search-text.ts";
import type { Excerpt, PersonaSummary, ShelfPage, ShelfQuery } from "../../../shared/library/shelf.ts";
import type { Library } from "../library.ts";
import { inSlices } from "../record-index.ts";
import type { Place } from "../records.ts";
import { excerptOf } from "./excerpt.ts";
import { distinctions } from "./namesakes.ts";
import { writtenTexts } from "./persona-text.ts";

function explainMatch(
  { records }: Library,
  place: Place,
  persona: PersonaSummary,
  terms: string[],
): Excerpt | undefined {
  const term = terms.find((candidate) => !foldText(persona.name).includes(candidate));
  if (!term) return undefined;
  // A record that has just gone or broken loses its excerpt; the next change event drops the row.
  // Blocking, as a screenful of small files is read in less time than the thread pool takes to hand them over.
  const [, record] = attempt(() => records.parse(readFileSync(records.path(place, persona.id)), persona.id));
  if (!record) return undefined;
  const inBase = excerptOf([...writtenTexts(record.body), ...record.tags, record.folder ?? ""], term);
  if (inBase) return inBase;
  // The persona opens at its base, where these words are not to be seen.
  for (const { name, body } of record.variants ?? []) {
    const excerpt = excerptOf([body.name, ...writtenTexts(body)], term);
    if (excerpt) return { ...excerpt, before: `${name}: ${excerpt.before}` };
  }
  return excerptOf(
    (record.variants ?? []).map(({ name }) => name),
    term,
  );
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
  const place = query.scope.kind === "trash" ? "trash" : "personas";
  const labels = distinctions(shown, await library.catalogue.all(place));
  const terms = searchTerms(query.search);
  const rows: ShelfPage["rows"] = [];
  await inSlices(shown, (persona) =>
    rows.push({
      ...persona,
      distinction: labels.get(persona.id),
      excerpt: explainMatch(library, place, persona, terms),
    }),
  );
  return { total: matches.length, offset, rows };
}
