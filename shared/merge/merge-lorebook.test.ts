import fc from "fast-check";
import { expect, test } from "vitest";
import { newEntry } from "../lorebook/entry.ts";
import { ourEntryIds } from "./match-entries.ts";
import { mergeLorebook } from "./merge-lorebook.ts";

const SEEDED = { seed: 13, numRuns: 150 };
const book = (entries, more = {}) => ({ name: "Reeds", settings: {}, entries, ...more });
const entry = (id, more = {}) =>
  newEntry({ id, title: `Title ${id}`, keys: [`key-${id}`], content: `All about ${id}.`, ...more });
const edit = fc.constantFrom("none", "none", "text", "title", "keys", "order", "off", "remove");
const edits = fc.array(fc.tuple(edit, edit), { minLength: 1, maxLength: 8 });

function edited(was, how, mark) {
  const changes = {
    text: { content: `${mark} wrote this anew.` },
    title: { title: `${was.title} ${mark}` },
    keys: { keys: [...was.keys, mark] },
    order: { order: mark.length },
    off: { enabled: false },
  };
  return how === "remove" ? [] : { ...was, ...changes[how] };
}

function copies(pairs) {
  const base = pairs.map((_, index) => entry(`e${index}`));
  const side = (which, mark) => [
    ...base.flatMap((was, index) => edited(was, pairs[index][which], `${mark}${index}`)),
    entry(mark),
  ];
  return { base: book(base), ours: book(side(0, "mine")), theirs: book(side(1, "theirs")) };
}

test("a side that changed nothing takes the other's, with no conflict", () => {
  fc.assert(
    fc.property(edits, (pairs) => {
      const { base, ours, theirs } = copies(pairs);
      expect(mergeLorebook(ours, { base, theirs: base }, () => "theirs")).toEqual({
        draft: ours,
        conflicts: [],
      });
      expect(mergeLorebook(base, { base, theirs }, () => "ours")).toEqual({ draft: theirs, conflicts: [] });
    }),
    SEEDED,
  );
});

test("only changes to one field, or to a removed entry, conflict, and merging again changes nothing", () => {
  fc.assert(
    fc.property(edits, fc.constantFrom("ours", "theirs"), (pairs, side) => {
      const { base, ours, theirs } = copies(pairs);
      const { draft, conflicts } = mergeLorebook(ours, { base, theirs }, () => side);
      const clashing = pairs.flatMap(([mine, their], index) => {
        const isClash =
          mine === their
            ? ["text", "title", "order"].includes(mine)
            : [mine, their].includes("remove") && ![mine, their].includes("none");
        return isClash ? `entries.e${index}` : [];
      });
      expect(new Set(conflicts.flatMap(({ fields }) => fields))).toEqual(new Set(clashing));
      const ids = draft.entries.map(({ id }) => id);
      expect(ids).toEqual([...new Set(ids)]);
      expect(ids).toEqual(expect.arrayContaining(["mine", "theirs"]));
      expect(mergeLorebook(draft, { base, theirs }, () => side).draft).toEqual(draft);
    }),
    SEEDED,
  );
});

test("entries are known again after an app has renumbered, reversed and edited them", () => {
  fc.assert(
    fc.property(edits, (pairs) => {
      const { base, ours, theirs } = copies(pairs);
      const numbered = (entries) => entries.map((each, index) => ({ ...each, id: String(index) }));
      const known = { entries: numbered(base.entries), ids: base.entries.map(({ id }) => id) };
      const returned = theirs.entries.toReversed();
      expect(ourEntryIds(ours.entries, numbered(returned), known)).toEqual(
        returned.map(({ id }) => (id === "theirs" ? undefined : id)),
      );
    }),
    SEEDED,
  );
});

test("what both added is one entry, and two that only read alike are two", () => {
  const mill = entry("a", { content: "The mill is north of town." });
  const inn = entry("b", { content: "The inn is north of town." });
  expect(ourEntryIds([mill], [inn, { ...mill, id: "7" }])).toEqual([undefined, "a"]);
});

test("texts merge by words, and what the app cannot hold is not touched by it", () => {
  const base = entry("a", { content: "The ferry is red. It leaves at noon.", position: "at-depth" });
  const ours = { ...base, content: "The ferry is green. It leaves at noon.", position: "outlet", sticky: 3 };
  const theirs = { ...base, content: "The ferry is red. It leaves at dusk." };
  expect(mergeLorebook(book([ours]), { base: book([base]), theirs: book([theirs]) }, () => "theirs")).toEqual(
    {
      draft: book([{ ...ours, content: "The ferry is green. It leaves at dusk." }]),
      conflicts: [],
    },
  );
});

test("with no base nothing is removed, and a difference is a conflict", () => {
  const theirs = book([entry("a", { order: 5 }), entry("c")]);
  const { draft, conflicts } = mergeLorebook(book([entry("a"), entry("b")]), { theirs }, () => "ours");
  expect(draft).toEqual(book([entry("a"), entry("b"), entry("c")]));
  expect(conflicts).toMatchObject([{ label: "Order of “Title a”", ours: "100", theirs: "5" }]);
});

test("a conflict over a removed entry says that it is one", () => {
  const sides = { base: book([entry("a")]), theirs: book([]) };
  const { conflicts } = mergeLorebook(book([entry("a", { order: 5 })]), sides, () => "ours");
  expect(conflicts).toMatchObject([{ label: "The entry “Title a” (removed on one side)", theirs: "" }]);
});
