import { TARGETS } from "../../codecs/registry.ts";
import { coverage } from "../../codecs/write/coverage.ts";
import { FIELD_LABELS, FIELD_PATHS } from "../../shared/persona/body-fields.ts";
import { code, page, table } from "./markdown.ts";

export async function formatsPage(): Promise<string> {
  const { sources, targets } = await coverage(new Date());
  const matrix = FIELD_PATHS.map((path) => [
    FIELD_LABELS[path],
    ...targets.map(({ fields: { [path]: kind = "dropped" } }) => (kind === "dropped" ? "" : kind)),
  ]);
  return page(
    "# Formats",
    "## What is read",
    "A file's bytes decide its format, whatever its extension. Any folder or zip of these works too.",
    table(
      ["Format", "What it is"],
      sources.map(({ id, label }) => [code(id), label]),
    ),
    "## What each export carries",
    "Found by exporting a persona with every field filled, and reading it back. `folded` is inside the text, `moved` is in another field's place, `changed` arrives altered, and a blank stays behind. The target `original` gives back the source file with your edits.",
    table(["Field", ...targets.map(({ id }) => code(id))], matrix),
    "## Bringing an export into its app",
    ...TARGETS.flatMap(({ id, label, summary, steps }) => [
      `### ${label} (${code(id)})`,
      summary,
      steps.map((step, index) => `${index + 1}. ${step}`).join("\n"),
    ]),
  );
}
