import { mapValues } from "es-toolkit";
import type { Library } from "../library/library.ts";

/**
 * A backup names its lorebooks, but they come as files of their own, before it or after. Each such name is
 * attached when exactly one stored lorebook has it.
 */
export async function attachLorebooksByName(
  library: Library,
  wanting: { id: string; names: string[] }[],
): Promise<void> {
  const lorebooks = wanting.length ? await library.lorebooks.list() : [];
  const idOf = (wanted: string): string | undefined => {
    const [only, another] = lorebooks.filter(({ name }) => name === wanted);
    return another ? undefined : only?.id;
  };
  const ids = wanting.filter(({ names }) => names.some(idOf)).map(({ id }) => id);
  if (!ids.length) return;
  await library.update(ids, (record) => ({
    ...record,
    lorebookRefs:
      record.lorebookRefs &&
      mapValues(record.lorebookRefs, (entry, ref) => ({ ...entry, lorebook: entry.lorebook ?? idOf(ref) })),
  }));
}
