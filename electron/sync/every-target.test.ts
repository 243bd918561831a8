/** What must hold of the merge whichever app a copy went to. */
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TARGETS } from "../../codecs/registry.ts";
import { markedDraft, seeded } from "../../codecs/testing/arbitraries.ts";
import { setField } from "../../shared/persona/body-fields.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { SECTION_NAMES } from "../../shared/persona/section-names.ts";
import { addOne, scratchFolder } from "../library/testing/scratch-library.ts";
import { editFileAt, scene } from "./testing/scene.ts";

const FIELDS = ["content", ...SECTION_NAMES.map((name) => `sections.${name}`)];
const textAt = (body, field) => (field === "content" ? body.content : body.sections?.[field.slice(9)]);
const WORDS = ["I", "keep", "the", "old", "lamp.", "灯台", "café,", "{{user}}", "منارة", "\n", "\n\n"];
const filler = fc.array(fc.constantFrom(...WORDS), { maxLength: 5 }).map((words) => words.join(" "));

/** Every text has two words of its own, and any of the twelve can be changed on either side. */
const slotted = fc
  .tuple(markedDraft, fc.array(filler, { minLength: 6, maxLength: 6 }))
  .map(([{ body }, fillers]) =>
    FIELDS.reduce(
      (next, field, index) => setField(next, field, `word${index}a ${fillers[index]} and word${index}b.`),
      body,
    ),
  );
const slots = fc.uniqueArray(
  fc.constantFrom(...FIELDS.flatMap((_, index) => [`word${index}a`, `word${index}b`])),
  { minLength: 2, maxLength: 5 },
);

const withWords = (body, words, mark) =>
  FIELDS.reduce(
    (next, field) =>
      setField(
        next,
        field,
        words.reduce((text, word) => text.replace(word, mark + word), textAt(next, field)),
      ),
    body,
  );

describe.each(TARGETS.map(({ id }) => id))("%s", (target) => {
  /** The copy comes back from another folder, as a download would. */
  async function roundTrip(body, editHere, theirWords) {
    const { library, exportTo, bring, bodyOf } = await scene();
    const id = await addOne(library, { body });
    const { path } = await exportTo(target, id);
    await library.edit(id, (draft) => ({ ...draft, body: editHere(draft.body) }));
    const returned = join(scratchFolder(), basename(path));
    writeFileSync(returned, readFileSync(path));
    for (const word of theirWords) editFileAt(returned, word, `their${word}`);
    const [result] = await bring(returned, "update");
    expect([result.id, await bring(returned)]).toMatchObject([id, [{ id, outcome: "same" }]]);
    return { result, body: await bodyOf(id), history: await library.history.list(id) };
  }

  test("with no outside edit nothing changes, whatever was edited here", () =>
    fc.assert(
      fc.asyncProperty(markedDraft, markedDraft, async (exported, edited) => {
        const { result, body } = await roundTrip(exported.body, () => edited.body, []);
        expect([result.outcome, body]).toEqual(["same", edited.body]);
      }),
      seeded(5),
    ));

  test("edits that do not overlap all arrive, each in its field", () =>
    fc.assert(
      fc.asyncProperty(slotted, slots, async (start, [mine, ...theirs]) => {
        const { result, body } = await roundTrip(start, (ours) => withWords(ours, [mine], "our"), theirs);
        expect([result.conflicts, body]).toEqual([
          [],
          withWords(withWords(start, [mine], "our"), theirs, "their"),
        ]);
      }),
      seeded(5),
    ));

  test("no text is ever in neither the result nor history", () =>
    fc.assert(
      fc.asyncProperty(slotted, slots, async (start, words) => {
        const ours = withWords(start, words.slice(0, 2), "our");
        const { result, body, history } = await roundTrip(start, () => ours, words.slice(1));
        expect(result.conflicts).toEqual([FIELDS[words[1][4]]]);
        for (const word of words.slice(1)) expect(injectedText({ body })).toContain(`their${word}`);
        expect(history[0].draft.body).toEqual(ours);
      }),
      seeded(3),
    ));
});
