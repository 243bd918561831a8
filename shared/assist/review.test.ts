import fc from "fast-check";
import { expect, test } from "vitest";
import { editThrough, resolve, withVariantAdded } from "../persona/variants.ts";
import { withAccepted } from "./accept.ts";
import { withTexts } from "./fields.ts";
import { variantNameFor } from "./proposal.ts";
import { acceptedTexts, changesIn, reviewOf, strandedBy } from "./review.ts";

const review = (before: string, after: string, content = before) =>
  reviewOf([{ field: "content", title: "Text", before, after }], { name: "", content });
const BEFORE = "Wren rows a red boat. She greets every duck. She fears deep water.";
const AFTER = "Wren rows a green boat. She greets every duck. She loves deep water.";

test("every change taken gives the proposal, and none gives the text", () => {
  const words = ["a", "duck", "Wren", "{{user}}", "Hair:", "川", " ", " ", ". ", "\n", "\n\n"];
  const text = fc.array(fc.constantFrom(...words), { maxLength: 30 }).map((some) => some.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const reviews = review(before, after);
      expect(acceptedTexts(reviews).content ?? before).toBe(after);
      expect(
        acceptedTexts(
          reviews,
          reviews.flatMap(changesIn).map(({ key }) => key),
        ),
      ).toEqual({});
    }),
    { seed: 16, numRuns: 300 },
  );
});

test("a change that was left out stays out after typing, and the typing stays in", () => {
  const [first] = review(BEFORE, AFTER).flatMap(changesIn);
  expect(first).toMatchObject({ removed: "red", added: "green" });
  expect(acceptedTexts(review(BEFORE, AFTER, `Hello. ${BEFORE} Bye.`), [first.key]).content).toBe(
    "Hello. Wren rows a red boat. She greets every duck. She loves deep water. Bye.",
  );
});

test("a change to words that were typed over is shown and not made", () => {
  const reviews = review(BEFORE, AFTER, BEFORE.replace("red", "blue"));
  expect(reviews.flatMap(changesIn)[0]).toMatchObject({ removed: "blue", added: "green", overlaps: true });
  expect(acceptedTexts(reviews).content).toBe(AFTER.replace("green", "blue"));
  expect(acceptedTexts(review("", "A draft.", "My own."))).toEqual({});
  const gone = reviewOf([{ field: "blocks.x", title: "A block", before: "a", after: "b" }], {
    name: "",
    content: "",
  });
  expect(gone.flatMap(changesIn)).toMatchObject([{ overlaps: true }]);
});

test("half a move is known to lose its words", () => {
  const reviews = reviewOf(
    [
      { field: "content", title: "Text", before: "Rows. {{user}} hums.", after: "Rows." },
      { field: "sections.quirks", title: "Quirks", before: "", after: "{{user}} hums." },
    ],
    { name: "", content: "Rows. {{user}} hums." },
  );
  const [removal, addition] = reviews.flatMap(changesIn).map(({ key }) => key);
  expect(strandedBy(reviews, [addition], true)).toEqual(["{{user}}", "hums"]);
  expect(strandedBy(reviews, [addition], false)).toEqual(["{{user}}"]);
  for (const declined of [[], [removal], [removal, addition]])
    expect(strandedBy(reviews, declined, true)).toEqual([]);
});

const coat = { id: "c", label: "Coat", text: "An oilskin.", enabled: true, shared: "s", group: "Outfits" };
const base = { body: { name: "Wren", content: "Rows.", blocks: [coat], oneOfGroups: ["Outfits"] } };
const blocksOn = (draft, variant?) => resolve(draft, variant).body.blocks.filter(({ enabled }) => enabled);

test("in a variant, a block is copied once, and the base and its sharing are untouched", () => {
  const newVariant = { id: "v", name: "Space" };
  const made = withAccepted(base, { content: "Flies.", "blocks.c": "A suit." }, { newVariant });
  expect(made.body.content).toBe("Rows.");
  expect(blocksOn(made)).toEqual([coat]);
  expect(resolve(made, "v").body.content).toBe("Flies.");
  const [copy, ...others] = blocksOn(made, "v");
  expect([copy.label, copy.text, copy.shared, others]).toEqual(["Coat (Space)", "A suit.", undefined, []]);

  const again = withAccepted(made, { [`blocks.${copy.id}`]: "A helmet." }, { variant: "Space" });
  expect(again.body.blocks.map(({ text }) => text)).toEqual(["An oilskin.", "A helmet."]);
});

test("a shared block that is on in one variant alone is not changed for the other personas", () => {
  const off = withVariantAdded({ body: { ...base.body, blocks: [{ ...coat, enabled: false }] } }, "v", "Wet");
  const on = editThrough(off, "v", (plain) => ({ ...plain, body: { ...plain.body, blocks: [coat] } }));
  const made = withAccepted(on, { "blocks.c": "A suit." }, { variant: "v" });
  expect(made.body.blocks.map(({ text, shared }) => [text, shared])).toEqual([
    ["An oilskin.", "s"],
    ["A suit.", undefined],
  ]);
});

test("a new variant made from a variant starts as that one", () => {
  const old = editThrough(withVariantAdded(base, "o", "Old"), "o", (plain) => ({
    ...plain,
    body: withTexts(plain.body, { "sections.body": "Stooped." }),
  }));
  const made = withAccepted(
    old,
    { content: "Rests." },
    { variant: "o", newVariant: { id: "n", name: "New" } },
  );
  expect(resolve(made, "n").body).toMatchObject({ content: "Rests.", sections: { body: "Stooped." } });
  expect(resolve(made, "o")).toEqual(resolve(old, "o"));
});

test("a variant is named after its twist", () => {
  const named = (instruction: string, draft = base) =>
    variantNameFor(draft, { task: "variant", instruction });
  expect(named("The same, in space.")).toBe("In space");
  expect(named("in space", withVariantAdded(base, "v", "In Space"))).toBe("In space 2");
  expect(named("base")).toBe("Base 2");
});
