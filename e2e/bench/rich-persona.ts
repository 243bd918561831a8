import { Library } from "../../electron/library/library.ts";
import { prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import { withLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { longLorebook } from "../support/lorebooks.ts";

/** Every other block is on, and each variant has a text and a switch of its own. */
export function withBlocksAndVariants({ body }: PersonaDraft): PersonaDraft {
  const random = seededRandom(2);
  const blocks = Array.from({ length: 50 }, (_, index) => ({
    id: `block-${index}`,
    label: `Block ${index}`,
    text: prose(random, 200),
    enabled: index % 2 === 0,
  }));
  const variants = Array.from({ length: 20 }, (_, index) => ({
    id: `variant-${index}`,
    name: `Variant ${index}`,
    overrides: ["sections.appearance"],
    body: { name: "", content: "", sections: { appearance: prose(random, 1000) } },
    switches: { [`block-${index}`]: index % 2 === 1 },
  }));
  return { body: { ...body, blocks }, variants };
}

/** Stores a lorebook of 200 entries, of which five are always sent, and links it. */
export async function addLore(home: string, persona: PersonaDraft): Promise<PersonaDraft> {
  const lorebook = longLorebook("Harbour", 200);
  for (const entry of lorebook.entries.slice(0, 5)) entry.constant = true;
  const library = await Library.open(home);
  const id = await library.lorebooks.add(lorebook);
  await library.close();
  return withLorebook(persona, { id, name: lorebook.name });
}
