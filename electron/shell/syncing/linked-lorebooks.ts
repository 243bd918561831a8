/** Which lorebooks travel with which linked personas, from the shelf's index. */
import type { PersonaSummary } from "../../../shared/library/shelf.ts";
import type { Library } from "../../library/library.ts";

const lorebooksIn = ({ apps = [] }: PersonaSummary): string[] =>
  apps.flatMap(({ lorebooks = [] }) => lorebooks.flatMap(({ members }) => members));

/** Empty for an id that is no lorebook's. */
export async function usersOfLorebook({ catalogue, lorebooks }: Library, id: string): Promise<string[]> {
  if (!(await lorebooks.list()).some((each) => each.id === id)) return [];
  const personas = await catalogue.all("personas");
  return personas.filter((persona) => lorebooksIn(persona).includes(id)).map((persona) => persona.id);
}

export async function lorebooksOf({ catalogue }: Library, personas: Set<string | null>): Promise<string[]> {
  return (await catalogue.all("personas")).filter(({ id }) => personas.has(id)).flatMap(lorebooksIn);
}
