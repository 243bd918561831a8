import { join } from "node:path";
import { TARGETS } from "../../codecs/registry.ts";
import { coverage } from "../../codecs/write/coverage.ts";
import { appRoot } from "../../electron/resources.ts";
import { FIELD_LABELS, FIELD_PATHS } from "../../shared/persona/body-fields.ts";
import { fieldsSection } from "./fields-section.ts";
import { code, page, table } from "./markdown.ts";

export const FORMATS_PATH = join(appRoot, "docs", "formats.md");

export async function formatsPage(): Promise<string> {
  const { sources, targets } = await coverage(new Date());
  const matrix = FIELD_PATHS.map((path) => [
    FIELD_LABELS[path],
    ...targets.map(({ fields: { [path]: kind = "dropped" } }) => (kind === "dropped" ? "" : kind)),
  ]);
  return page(
    "# Formats and fields",
    "This page lists the files that the studio reads and writes, and the fields of a persona. [Moving personas](moving-personas.md) says which file to choose for each app.",
    "## What is read",
    "The studio tells a file's format from its contents, not from its extension. You can also import a folder or zip of these files.",
    table(
      ["Format", "What it is"],
      sources.map(({ id, label }) => [code(id), label]),
    ),
    "## What each export carries",
    "Each column is a target, by the name that `--to` takes. The table is made by exporting a persona with every field filled, and reading the file back. A field that is `kept` arrives as it is. One that is `folded` arrives inside the text, one that is `moved` arrives in another field's place, and one that is `changed` arrives altered. An empty cell means that the field stays behind. One more target, `original`, gives back the imported file with your edits.",
    table(["Field", ...targets.map(({ id }) => code(id))], matrix),
    "## Bringing an export into its app",
    ...TARGETS.flatMap(({ id, label, summary, steps }) => [
      `### ${label} (${code(id)})`,
      summary,
      steps.map((step, index) => `${index + 1}. ${step}`).join("\n"),
    ]),
    ...(await fieldsSection()),
  );
}
