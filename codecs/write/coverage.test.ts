import { describe, expect, test } from "vitest";
import { injectionsForProfile, LENSES } from "../../shared/lenses/platform-fields.ts";
import { FIELD_PATHS } from "../../shared/persona/body-fields.ts";
import { coverage } from "./coverage.ts";
import { dryRun } from "./dry-run.ts";
import { writePersonas } from "./write.ts";

const { targets } = await coverage(new Date());

describe.each(LENSES)("the $label lens", (lens) => {
  const written = (path) =>
    targets.filter((target) => target.lens === lens.id).map(({ fields }) => fields[path]);

  test("owns exactly the fields that its exports carry", () => {
    const carried = Object.fromEntries(
      FIELD_PATHS.flatMap((path) => {
        const kinds = written(path);
        if (kinds.includes("kept")) return [[path, "kept"]];
        if (kinds.includes("folded")) return [[path, "folded"]];
        const isResized = path === "media.portrait" && kinds.includes("changed");
        return isResized ? [[path, "kept"]] : [];
      }),
    );
    const inFiles = Object.entries(lens.fields).filter(([, carriage]) => carriage !== "set-in-app");
    // RoleCall's envelope has credits, but its lens is that of the card, which the app itself exports.
    const expected = Object.entries(carried).filter(
      ([path]) => !(lens.id === "rolecall" && path.startsWith("attribution")),
    );
    expect(Object.fromEntries(inFiles)).toEqual(Object.fromEntries(expected));
  });

  if (lens.fields["chatInjection.position"] !== "kept") return;

  test("has only stops that arrive", async () => {
    for (const { id: position } of lens.stops) {
      const draft = { body: { name: "Ada", content: "Text.", chatInjection: { position } } };
      const { rows } = await writePersonas(
        lens.target,
        [{ id: crypto.randomUUID(), draft }],
        {},
        dryRun(new Date()),
      );
      expect(rows[0].draft.body.chatInjection.position).toBe(position);
    }
  });
});

test("each lens has its own stops", () => {
  const stops = (profile) => injectionsForProfile(profile).map(({ id }) => id);
  expect(stops("rolecall")).toEqual(["world", "character", "scene", "depth"]);
  expect(stops("sillytavern")).toEqual([
    "prompt",
    "author_note_top",
    "author_note_bottom",
    "in_chat",
    "none",
  ]);
  expect(stops("marinara")).toEqual([]);
  expect(stops("full")).toEqual([...stops("rolecall"), ...stops("sillytavern")]);
});
