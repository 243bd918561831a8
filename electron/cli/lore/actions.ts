import { countOfEntries, displayName } from "../../../shared/library/wording.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook-name.ts";
import { listLorebooks, resolveLorebookId, setLorebookLinked } from "../../use-cases/lorebooks.ts";
import { resolveId } from "../../use-cases/personas.ts";
import { type JsonFlag, printResult, shortId } from "../output.ts";
import { type ShowFlags, showing } from "../personas/actions.ts";
import { withStudio } from "../with-studio.ts";

export async function list(flags: JsonFlag): Promise<void> {
  const lorebooks = await withStudio((studio) => listLorebooks(studio, undefined));
  const lines = lorebooks.map(({ id, name, entryCount, usedBy }) => {
    const users = usedBy.map((persona) => displayName(persona.name)).join(", ");
    return `${shortId(id)}  ${lorebookName({ name })}: ${countOfEntries(entryCount)}${users && `, linked by ${users}`}`;
  });
  printResult(
    flags,
    lorebooks.map(({ id, name, entryCount }) => ({ id, name, entryCount })),
    () => lines.join("\n") || "There are no lorebooks.",
  );
}

export function setLinked(book: string, typed: string, isLinked: boolean, flags: ShowFlags): Promise<void> {
  return showing(flags, async (studio) => {
    const [id, persona] = [await resolveLorebookId(studio, book), await resolveId(studio, typed)];
    await setLorebookLinked(studio, { id, persona, variant: flags.variant, isLinked });
    return persona;
  });
}
