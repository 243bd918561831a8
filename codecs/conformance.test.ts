/** What every registered codec and target must do. A new one joins by being registered, and has to pass. */
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asExportables } from "../electron/import/loose-personas.ts";
import { FIELD_PATHS, getField, setField } from "../shared/persona/body-fields.ts";
import { injectedText } from "../shared/persona/injected-text.ts";
import { patchAt } from "./carriers/patch.ts";
import { previewPersona } from "./preview/preview.ts";
import { foundPersona } from "./read/found.ts";
import { readPersonaFile } from "./read/read.ts";
import { CODECS, platformOf, TARGETS } from "./registry.ts";
import { awkwardText, markedDraft, seeded } from "./testing/arbitraries.ts";
import { convert, personasAt, READABLE, sample } from "./testing/samples.ts";
import { chunksOf, visibleText } from "./testing/visible-text.ts";
import { dryRun } from "./write/dry-run.ts";
import { editFile } from "./write/edit.ts";
import { writePersonas } from "./write/write.ts";

/** From the apps' own formats: the key of the text that is sent, and of the subtitle that never is. */
const SLOTS = {
  "studio-card": ["body.content", "body.brief"],
  text: ["plainText"],
  "rolecall-twin": ["description", "creator_notes"],
  rcpersona: ["content", "description"],
  "rolecall-row": ["content", "description"],
  "sillytavern-backup": ["description", "title"],
  "lumiverse-personas": ["description", "title"],
  "lumiverse-record": ["description", "title"],
  marinara: ["description", "comment"],
  "marinara-row": ["description", "comment"],
  risu: ["personaPrompt", "note"],
  uec: ["payload.description", "payload.nickname"],
  "lettuce-legacy": ["persona.description", "persona.nickname"],
  textgen: ["user_bio"],
  roleout: ["description", "title"],
  hoplight: ["body.content", "body.brief"],
  "character-card": ["description", "creator_notes"],
  backyard: ["aiPersona"],
};

const write = (target, personas) => writePersonas(target, personas, {}, dryRun(new Date()));
const fresh = (draft) => [{ id: randomUUID(), draft }];
const slotText = (row, slot) => row.record.get(...slot.split(".")).value;

const samples = await personasAt(...READABLE.map(sample), sample("../more-samples/backyard.png"));
const ours = await Promise.all(["card-png", "text"].map((target) => convert(samples.slice(0, 1), target)));
const specimens = [...samples.map(({ source }) => source), ...ours.map(({ files }) => files[0])].map((file) =>
  readPersonaFile(file),
);

describe.each(CODECS)("codec $id", (codec) => {
  const source = specimens.find((specimen) => specimen.codec === codec);
  const [row] = source.rows;
  const [textSlot, subtitleSlot] = SLOTS[codec.id];
  const reread = (bytes) => readPersonaFile({ name: source.file.name, bytes });
  const edited = (field, value) =>
    editFile(source, [
      {
        key: row.key,
        before: row.draft,
        after: { ...row.draft, body: setField(row.draft.body, field, value) },
      },
    ]);
  /** The file as its own app would have saved it with these values. */
  const savedWith = (values) => {
    const changes = Object.entries(values).map(([slot, value]) => [
      [...row.record.path, ...slot.split(".")],
      value,
    ]);
    return reread(
      source.opened.rebuild(new Map([[source.payload, source.payload.splice(patchAt(changes))]])),
    );
  };

  test("is the only one to take its files", () => {
    const { payload, opened } = source;
    // The character reader is the last resort, and only sees what no other took.
    const rivals = CODECS.filter((other) => other !== codec && !other.isCharacter);
    expect(rivals.filter((other) => other.read(payload, opened.carrier, opened.payloads))).toEqual([]);
  });

  test("gives an unedited file back as it came", () => {
    const unchanged = { key: row.key, before: row.draft, after: structuredClone(row.draft) };
    expect(Buffer.from(editFile(source, [unchanged]))).toEqual(Buffer.from(source.file.bytes));
  });

  test("reads the text as injected, and the subtitle as not", () => {
    const [{ draft }] = savedWith({
      [textSlot]: "SENT",
      ...(subtitleSlot && { [subtitleSlot]: "UNSENT" }),
    }).rows;
    expect(injectedText(draft)).toMatch(/^SENT/);
    expect(injectedText(draft)).not.toContain("UNSENT");
    if (subtitleSlot) expect([draft.body.brief, draft.body.identity?.tagline]).toContain("UNSENT");
  });

  test("writes the text, and never the brief, where the app sends from", () => {
    expect(slotText(reread(edited("content", "SENT")).rows[0], textSlot)).toMatch(/^SENT/);
    expect(slotText(reread(edited("brief", "UNSENT")).rows[0], textSlot)).toBe(slotText(row, textSlot));
  });

  test("takes any text, and changes no other field or persona", () => {
    const check = (text) => {
      const { rows } = reread(edited("content", text));
      const squeeze = (words) => words.replace(/\s+/g, " ");
      expect(squeeze(rows[0].draft.body.content)).toBe(squeeze(text));
      expect({ ...rows[0].draft.body, content: "" }).toEqual({ ...row.draft.body, content: "" });
      expect(rows.slice(1).map(({ record }) => record.value)).toEqual(
        source.rows.slice(1).map(({ record }) => record.value),
      );
    };
    fc.assert(fc.property(awkwardText, check), seeded(25));
  });

  // Plain text has no keys.
  if (codec.id === "text") return;

  test("changes only the span of a new name", () => {
    const check = (name) => {
      const after = reread(edited("name", name));
      expect(after.rows[0].draft.body.name).toBe(name);
      const [was, is] = [source, after].map(({ payload }) => payload.text.replace(/"charaHash":"\w+"/, ""));
      const isSpanOfOldName = (spelling) =>
        was.split(spelling).some((_part, index, parts) => {
          const [head, tail] = [parts.slice(0, index), parts.slice(index)].map((side) => side.join(spelling));
          if (!index || !is.startsWith(head) || !is.endsWith(tail)) return false;
          return JSON.parse(is.slice(head.length, is.length - tail.length)) === name;
        });
      // YAML may hold it without quotes.
      expect([JSON.stringify(row.draft.body.name), row.draft.body.name].some(isSpanOfOldName)).toBe(true);
      if (source.opened.carrier !== "png") return;
      const pixels = ({ file }) => chunksOf(file.bytes).filter(({ type }) => type !== "tEXt");
      expect(pixels(after)).toEqual(pixels(source));
    };
    fc.assert(fc.property(awkwardText, check), seeded(15));
  });

  test("keeps a key it does not know, and lets it reach no other platform", async () => {
    const file = savedWith({ unknown_key: "PRIVATE-MARKER" });
    const personas = asExportables([foundPersona(file, file.rows[0], () => {})]).map((persona) => ({
      ...persona,
      draft: { ...persona.draft, body: { ...persona.draft.body, content: "Edited." } },
    }));
    const textIn = async (target) =>
      (await write(target, personas)).files.map(({ bytes }) => visibleText(bytes)).join();
    expect(await textIn("original")).toContain("PRIVATE-MARKER");
    for (const target of TARGETS.filter((other) => platformOf(other) !== platformOf(codec)))
      expect(await textIn(target.id), target.id).not.toContain("PRIVATE-MARKER");
  });
});

describe.each(TARGETS)("target $id", (target) => {
  test("sends each text once and the brief never, and names every field that does not come back", async () => {
    const check = async (draft) => {
      const { files, rows, report } = await write(target.id, fresh(draft));
      const [back] = rows;
      const marks = (text) => (text.match(/[A-Z]+_MARK/g) ?? []).sort();
      expect(marks(injectedText(back.draft))).toEqual(marks(injectedText(draft)));
      const [textSlot] = SLOTS[specimenCodecOf(target)];
      expect(slotText(back, textSlot)).not.toContain("BRIEF_MARK");

      const named = report.filter(({ kind }) => kind !== "kept").map(({ field }) => field);
      for (const path of FIELD_PATHS.filter((field) => field !== "content" && !named.includes(field))) {
        const value = getField(draft.body, path);
        if (value) expect(getField(back.draft.body, path), path).toEqual(value);
      }
      for (const { name } of files) expect(name).toMatch(/^[^\\/\0]+$/);
    };
    await fc.assert(fc.asyncProperty(markedDraft, check), seeded(30));
  });

  test("shows no brief in its lens's preview", async () => {
    const draft = { body: { name: "Ada", content: "SENT", brief: "UNSENT" } };
    const { raw } = await previewPersona(fresh(draft)[0], { lens: target.lens, now: new Date() });
    expect(raw).toContain("SENT");
    expect(raw).not.toContain("UNSENT");
  });
});

function specimenCodecOf({ id, ownFormats, sameAs }) {
  return sameAs?.format ?? ownFormats?.[0] ?? id;
}
