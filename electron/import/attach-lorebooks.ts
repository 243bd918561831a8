import { mapValues } from "es-toolkit";
import { draftOf } from "../../shared/persona/persona.ts";
import type { Library } from "../library/library.ts";
import { revisionOf } from "../library/records.ts";

/**
 * A backup names its lorebooks, but they come as files of their own, before it or after. Each such name is
 * linked when exactly one stored book has it.
 */
export async function attachLorebooksByName(
  library: Library,
  wanting: { id: string; names: string[] }[],
): Promise<void> {
  const books = wanting.length ? await library.lorebooks.list() : [];
  const bookNamed = (wanted: string): string | undefined => {
    const [only, another] = books.filter(({ name }) => name === wanted);
    return another ? undefined : only?.id;
  };
  for (const { id } of wanting.filter(({ names }) => names.some(bookNamed))) {
    const stored = await library.get(id);
    const lorebookRefs = mapValues(stored.lorebookRefs ?? {}, (link, ref) => ({
      lorebook: bookNamed(ref),
      ...link,
    }));
    await library.save(id, { ...draftOf(stored), lorebookRefs }, revisionOf(stored));
  }
}
