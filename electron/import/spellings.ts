import { once } from "es-toolkit";
import type { FoundPersona } from "../../codecs/read/found.ts";
import type { Library } from "../library/library.ts";

type Spell = (name: string) => string;

/** The first spelling met stands for every other letter case, but a name that exists is always itself. */
function spellingOf(names: string[]): Spell {
  const exact = new Set(names);
  const known = new Map(names.toReversed().map((name) => [name.toLowerCase(), name]));
  return (given) => {
    const [name, key] = [given.trim(), given.trim().toLowerCase()];
    if (!known.has(key)) known.set(key, name);
    return exact.has(name) ? name : (known.get(key) as string);
  };
}

/** For one import: makes a persona's tags and folder join those that the library, or an earlier file, has. */
export function respelling({ catalogue }: Library): (found: FoundPersona) => Promise<FoundPersona> {
  const load = once(async () => {
    const { tags, folders } = await catalogue.overview();
    return [tags, folders].map((group) => spellingOf(group.map(({ name }) => name))) as [Spell, Spell];
  });
  return async (found) => {
    const { tags, folder } = found.filing ?? {};
    if (!tags?.length && !folder) return found;
    const [asTag, asFolder] = await load();
    return {
      ...found,
      filing: { ...found.filing, tags: tags?.map(asTag), folder: folder && asFolder(folder) },
    };
  };
}
