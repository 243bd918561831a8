import { expect, test } from "vitest";
import { withBlockAdded, withBlockChanged } from "./blocks.ts";
import { setField } from "./body-fields.ts";
import { withAsVariant } from "./combine.ts";
import { injectedText } from "./injected-text.ts";
import { portraitsOf, withPortraitInUse } from "./portraits.ts";
import { editThrough, resolve, withVariantAdded } from "./variants.ts";

const outfit = (id, enabled) => ({ id, label: id, text: `Wears a ${id}.`, enabled, group: "Outfit" });
const KESTREL = {
  body: {
    name: "Kestrel",
    content: "A pilot.",
    sections: { appearance: "Grey eyes.", history: "Born aloft." },
    blocks: [outfit("coat", true), outfit("gown", false), outfit("cloak", false)],
    oneOfGroups: ["Outfit"],
  },
};
const START = withVariantAdded(KESTREL, "v", "Space AU");
const edit = (draft, variant, change) =>
  editThrough(draft, variant, (plain) => ({ ...plain, body: change(plain.body) }));
const setting = (path, value) => (body) => setField(body, path, value);
const switching = (id, enabled) => (body) => withBlockChanged(body, id, { enabled });
const onIn = (draft, variant) =>
  resolve(draft, variant).body.blocks.flatMap(({ id, enabled }) => (enabled ? id : []));

test("a change to the base reaches what a variant does not override", () => {
  let draft = edit(START, "space au", setting("content", "An astronaut."));
  draft = edit(draft, "v", setting("sections.history", ""));
  draft = edit(draft, undefined, (body) =>
    setField({ ...body, content: "A captain." }, "sections.appearance", "Green eyes."),
  );
  expect(injectedText(resolve(draft, "Space AU"))).toBe(
    "An astronaut.\n\nAppearance: Green eyes.\n\nWears a coat.",
  );
  expect(injectedText(resolve(draft))).toBe(
    "A captain.\n\nAppearance: Green eyes.\n\nHistory: Born aloft.\n\nWears a coat.",
  );
});

test("an override that says what the base says is no override", () => {
  expect(edit(edit(START, "v", setting("content", "Other.")), "v", setting("content", "A pilot."))).toEqual(
    START,
  );
  expect(edit(edit(START, "v", switching("gown", true)), "v", switching("coat", true))).toEqual(START);
});

test("a variant keeps its outfit whichever the base puts on", () => {
  const draft = edit(edit(START, "v", switching("gown", true)), undefined, switching("cloak", true));
  expect([onIn(draft), onIn(draft, "v")]).toEqual([["cloak"], ["gown"]]);
});

test("a block added in a variant is on there alone, and its text belongs to all", () => {
  let draft = edit(START, "v", (body) =>
    withBlockAdded(body, { id: "limp", label: "Limp", text: "Limps.", enabled: true }),
  );
  draft = edit(draft, "v", (body) => withBlockChanged(body, "coat", { text: "Wears oilskins." }));
  expect([onIn(draft), onIn(draft, "v")]).toEqual([["coat"], ["coat", "limp"]]);
  expect(injectedText(resolve(draft))).toContain("oilskins");
});

test("an unknown variant, or a name that is taken, is named", () => {
  expect(() => resolve(START, "Noir")).toThrow("There is no variant “Noir”. There are “Space AU”.");
  expect(() => withVariantAdded(START, "w", " SPACE  au")).toThrow("already");
});

test("a variant picks a portrait, and each keeps its crop", () => {
  const [first, second] = ["a", "b"].map((letter) => ({ role: "portrait", ref: letter.repeat(64) }));
  const crop = { x: 0, y: 0, width: 1, height: 0.5 };
  const draft = editThrough(withPortraitInUse(START, { ...first, crop }), "v", (plain) =>
    withPortraitInUse(plain, second),
  );
  expect([resolve(draft), resolve(draft, "v")].map(({ body, crop }) => [body.media.portrait, crop])).toEqual([
    [first, crop],
    [second, undefined],
  ]);
  expect(portraitsOf(resolve(draft, "v"))).toEqual([{ ...first, crop }, second]);
});

test("a namesake becomes a variant that says what it said, though both have a block of one id", () => {
  const other = {
    body: {
      name: "Kestrel",
      content: "A pilot.",
      sections: { appearance: "Grey eyes." },
      blocks: [{ ...outfit("coat", true), text: "Wears a spacesuit." }],
    },
  };
  let count = 0;
  const { draft } = withAsVariant(START, other, "Space AU", () => `new${count++}`);
  expect(injectedText(resolve(draft, "Space AU 2"))).toBe(injectedText(other));
  expect(injectedText(resolve(draft))).toBe(injectedText(KESTREL));
  expect(draft.variants[1].overrides).toEqual(["sections.history"]);
});

test("details lead, sections can go as shown, and nothing is sent twice", () => {
  const body = {
    ...KESTREL.body,
    content: "A pilot.\nAge: 31\nWears a coat.",
    identity: { age: "31", height: "Tall", pronouns: "she/her" },
    sectionOrder: ["history"],
  };
  expect(injectedText({ body, sendsDetails: true, sendsSectionsAsShown: true })).toBe(
    "Height: Tall\nPronouns: she/her\n\nA pilot.\nAge: 31\nWears a coat.\n\nHistory: Born aloft.\n\nAppearance: Grey eyes.",
  );
});
