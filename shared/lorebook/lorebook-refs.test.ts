import { expect, it } from "vitest";
import { withLorebook, withRefs } from "./lorebook-refs.ts";

const EMPTY = { body: { name: "Wren", content: "" } };
const book = (id, name) => ({ id, name, entryCount: 1 });

it("links a book once, and tells two of one name apart", () => {
  const draft = [book("a", "Reeds"), book("a", "Reeds"), book("b", "Reeds")].reduce(withLorebook, EMPTY);
  expect(draft.body.knowledgeRefs).toEqual(["Reeds", "Reeds (2)"]);
  expect(draft.lorebookRefs).toEqual({ Reeds: { lorebook: "a" }, "Reeds (2)": { lorebook: "b" } });
});

it("gives a typed name its entries, in its place", () => {
  const draft = withLorebook(withRefs(EMPTY, ["Reeds", "Harbour"]), book("a", "Reeds"));
  expect(draft).toMatchObject({
    body: { knowledgeRefs: ["Reeds", "Harbour"] },
    lorebookRefs: { Reeds: { lorebook: "a" } },
  });
});

it("leaves no trace of a reference that is removed", () => {
  expect(withRefs(withLorebook(EMPTY, book("a", "Reeds")), [])).toStrictEqual(EMPTY);
});
