import { readFileSync, statSync } from "node:fs";
import { omit, pick } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { asExportables, inspectPaths } from "../electron/import/loose-personas.ts";
import { fitPronounMacros } from "../shared/lenses/pronoun-macros.ts";
import { setField } from "../shared/persona/body-fields.ts";
import { injectedText } from "../shared/persona/injected-text.ts";
import { previewPersona } from "./preview/preview.ts";
import { CODECS, TARGETS, targetFor } from "./registry.ts";
import { convert, EXPECTED, personasAt, READABLE, sample } from "./testing/samples.ts";
import { visibleText } from "./testing/visible-text.ts";
import { macrosOf } from "./write/outgoing.ts";

const comparable = ({ draft }) => omit(setField(draft.body, "attribution.source", undefined), ["media"]);

describe("expected.json", () => {
  test.each(READABLE)("%s", async (name) => {
    const expected = EXPECTED[name];
    const [result, ...more] = await inspectPaths([sample(name)], expected.character);
    expect(more).toEqual([]);
    expect(result.error).toBeNull();
    const bodies = result.personas.map(comparable);
    const stated = expected.partial
      ? bodies.map((body) => pick(body, Object.keys(expected.personas[0])))
      : bodies;
    expect(stated).toEqual(expected.personas);
    expect(result.personas.filter(({ portrait }) => portrait)).toHaveLength(expected.portraits);
    expect(result.warnings.length > 0).toBe(expected.warns ?? false);
  });

  test.each(READABLE.filter((name) => EXPECTED[name].character))(
    "%s is refused unless asked for",
    async (name) => {
      const [result] = await inspectPaths([sample(name)], false);
      expect(result).toMatchObject({ personas: [], error: expect.stringContaining("character card") });
    },
  );

  const causes = {
    "awkward/plain-picture.png": /holds no persona.*strip.*portrait/,
    "awkward/jpeg-named-png.png": /JPEG picture and holds no persona/,
    "awkward/cut-off.json": /ends early, on line 6/,
    "awkward/empty.json": /is empty/,
  };
  test.each(Object.keys(EXPECTED).filter((name) => EXPECTED[name].error))(
    "%s names its cause",
    async (name) => {
      expect((await inspectPaths([sample(name)], false))[0].error).toMatch(causes[name]);
    },
  );

  test("the samples cover every format of another app", async () => {
    const paths = [...READABLE, "../more-samples/backyard.png"].map(sample);
    const formats = new Set((await personasAt(...paths)).map(({ format }) => format));
    expect(CODECS.map(({ id }) => id).filter((id) => !formats.has(id))).toEqual(["studio-card", "text"]);
  });
});

const SINGLE_FILES = READABLE.filter(
  (name) => statSync(sample(name)).isFile() && !/\.(zip|lvbak)$|profile/.test(name),
);

test.each(SINGLE_FILES)("original gives %s back byte for byte", async (name) => {
  const { files } = await convert(await personasAt(sample(name)), "original");
  expect(files.map(({ bytes }) => Buffer.from(bytes))).toEqual([readFileSync(sample(name))]);
});

describe.each(READABLE)("%s", (name) => {
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();
  const occurrences = (whole, part) => squeeze(whole).split(squeeze(part)).length - 1;

  test("each piece of injected text arrives once or is named, in every target", async () => {
    const found = await personasAt(sample(name));
    for (const { id } of TARGETS) {
      const { rows, report, refused, files } = await convert(found, id);
      const accepted = asExportables(found).filter(
        ({ draft }) => !refused.some(({ persona }) => persona === draft.body.name),
      );
      expect(rows).toHaveLength(accepted.length);
      for (const [index, { draft, source }] of accepted.entries()) {
        const { body } = draft;
        const back = rows[index];
        const arrived = [
          back.draft.body.content,
          ...Object.values(back.draft.body.sections ?? {}),
          ...(back.extras ?? []).map(({ text }) => text),
        ];
        const extras = [
          ...(source.file.rows.find(({ key }) => key === source.key).extras ?? []),
          ...(source.sharedExtras ?? []),
        ];
        const pieces = [
          ...body.content.split(/\n+/).map((line) => ["Text", line.replace(/^(Appearance|Body):/, "")]),
          ...Object.entries(body.sections ?? {}).map(([section, text]) => [
            section[0].toUpperCase() + section.slice(1),
            text,
          ]),
          ...extras.map(({ label, text }) => [label, text]),
        ].filter(([, text]) => text.trim());
        for (const [label, text] of pieces) {
          const isNamed = report.some(
            (loss) => loss.persona === body.name && loss.label === label && loss.kind === "dropped",
          );
          const expected = fitPronounMacros(text, macrosOf(targetFor(id)), body);
          // An rcpersona holds its sections, and a compiled copy that reading takes off again.
          expect(occurrences(arrived.join("\n"), expected), `${id}: ${label}`).toBe(isNamed ? 0 : 1);
        }
        if (body.brief) expect(injectedText(back.draft), id).not.toContain(body.brief);
      }
      expect(files.map(({ bytes }) => visibleText(bytes)).join(), id).not.toContain("PRIVATE-MARKER");
    }
  });
});

describe("expected-preview.json", () => {
  const cases = (app) =>
    Object.entries(JSON.parse(readFileSync(sample(`${app}/expected-preview.json`), "utf8"))).flatMap(
      ([file, personas]) =>
        personas.map((expected, index) => ({ path: sample(`${app}/${file}`), index, ...expected })),
    );
  const preview = async ({ path, index }, lens, style) =>
    previewPersona(asExportables(await personasAt(path))[index], { lens, style, now: new Date() });

  test.each(cases("rolecall"))("RoleCall: $name", async (expected) => {
    expect((await preview(expected, "rolecall")).raw).toBe(expected.xml);
  });

  test.each(cases("lumiverse"))("Lumiverse: $name", async (expected) => {
    expect(await preview(expected, "lumiverse")).toMatchObject({
      raw: expected.personaMacroRaw,
      expanded: expected.personaMacroResolved,
    });
  });

  test.each(cases("marinara"))("Marinara: $name", async (expected) => {
    for (const style of ["xml", "markdown", "none"])
      expect((await preview(expected, "marinara", style)).expanded).toBe(expected[style]);
  });

  test.each([
    [
      "Wren Halloway",
      "chat",
      ["Main prompt", "*system", "Character", "Character's reply", "Your latest message"],
    ],
    [
      "Wren Halloway",
      "text",
      ["Main prompt", "Character", "*system", "Character's reply", "Your latest message"],
    ],
    ["Pip", "chat", ["Main prompt", "Character", "Your latest message", "*assistant"]],
    [
      "Captain Juniper",
      "chat",
      [
        "Main prompt",
        "Character",
        "Character's reply",
        "*user",
        "Your message",
        "Character's reply",
        "Your latest message",
      ],
    ],
    ["Quiet Reader", "chat", ["Main prompt", "Character", "Character's reply", "Your latest message"]],
  ])("SillyTavern places %s (%s)", async (name, style, outline) => {
    const path = sample("sillytavern/personas_20261225.json");
    const index = (await personasAt(path)).findIndex(({ draft }) => draft.body.name === name);
    const shown = await preview({ path, index }, "sillytavern", style);
    expect(shown.outline.map((row) => (row.isPersona ? `*${row.role}` : row.label))).toEqual(outline);
  });
});
