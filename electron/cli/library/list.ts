import type { PersonaSummary, Sort } from "../../../shared/library/shelf.ts";
import { displayName } from "../../../shared/library/wording.ts";
import { libraryOverview, listPersonas } from "../../use-cases/shelf.ts";
import { type JsonFlag, printNote, printResult, shortId } from "../output.ts";
import { withStudio } from "../with-studio.ts";

interface ListFlags extends JsonFlag {
  search?: string;
  tag?: string;
  folder?: string;
  trash?: boolean;
  sort: Sort;
}

function listed(persona: PersonaSummary): object {
  const { id, name, subtitle, tags, folder = null, favourite, source = null, createdAt, updatedAt } = persona;
  return { id, name, subtitle, tags, folder, favourite, source, createdAt, updatedAt };
}

function line({ id, name, folder, tags }: PersonaSummary): string {
  const parts = [shortId(id), displayName(name), folder && `[${folder}]`, ...tags.map((tag) => `#${tag}`)];
  return parts.filter(Boolean).join("  ").replaceAll("\n", " ");
}

export function list(flags: ListFlags): Promise<void> {
  const { search, sort, tag, folder, trash } = flags;
  return withStudio(async (studio) => {
    const personas = await listPersonas(studio, {
      search,
      sort,
      tag,
      folder,
      scope: { kind: trash ? "trash" : "all" },
    });
    printResult(flags, personas.map(listed), () => personas.map(line).join("\n"));
    const { damaged, total } = await libraryOverview(studio);
    if (!personas.length && !flags.json) {
      printNote(
        total ? "No persona matches." : 'The library is empty. Add to it with "persona-studio import PATH".',
      );
    }
    for (const { file, reason, isNewer } of damaged)
      printNote(`warning: ${file} is ${isNewer ? "newer" : "damaged"}. ${reason}`);
  });
}
