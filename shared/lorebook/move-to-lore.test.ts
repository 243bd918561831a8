import { expect, test } from "vitest";
import { withBlockChanged } from "../persona/blocks.ts";
import { editThrough, resolve, withVariantAdded } from "../persona/variants.ts";
import { allLinkedLorebooks, linkedLorebooks, withoutLorebookAnywhere } from "./lorebook-refs.ts";
import { joinAround, withBlockMoved, withPassageMoved } from "./move-to-lore.ts";

const book = { id: "6f1c0f6e-8d1b-4c5e-9a55-0c1d2e3f4a5b", name: "Harbour" };
const coat = { id: "coat", label: "Coat", text: "Oilskin.", enabled: false };
const persona = withVariantAdded(
  { body: { name: "Wren", content: "One. Two. Three.", blocks: [coat] } },
  "storm",
  "Storm",
);

test.each([
  ["One. ", " Three.", "One. Three."],
  ["One. ", "\n\nThree.", "One.\n\nThree."],
  ["One.\r\n\r\n", "\r\n\r\nThree.", "One.\r\n\r\nThree."],
  ["", "\nThree.", "Three."],
  ["一。", "三。", "一。三。"],
])("the gap between %j and %j closes", (before, after, joined) => {
  expect(joinAround(before, after)).toBe(joined);
});

test("a passage moved in a variant leaves the base alone, and one that has changed is refused", () => {
  const passage = { field: "content", parts: ["One.", " Two. ", "Three."] };
  const moved = withPassageMoved(persona, "storm", passage, book);
  expect(resolve(moved, "storm").body).toMatchObject({ content: "One. Three.", knowledgeRefs: ["Harbour"] });
  expect(moved.body).toEqual(persona.body);
  expect(() => withPassageMoved(moved, "storm", passage, book)).toThrow("has changed");
});

test("a block's lorebook is linked wherever the block was on, and unlinking reaches all of them", () => {
  const stormy = editThrough(persona, "storm", (plain) => ({
    ...plain,
    body: withBlockChanged(plain.body, "coat", { enabled: true }),
  }));
  const moved = withBlockMoved(stormy, "storm", "coat", book);
  expect(moved.body.blocks).toBeUndefined();
  expect([linkedLorebooks(moved), linkedLorebooks(resolve(moved, "storm"))]).toEqual([[], [book.id]]);
  expect(allLinkedLorebooks(withoutLorebookAnywhere(moved, book.id))).toEqual([]);
});
