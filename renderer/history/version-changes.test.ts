import { expect, test } from "vitest";
import { changesBetween } from "./version-changes.ts";

const portrait = (digit: string) => ({ portrait: { role: "portrait" as const, ref: digit.repeat(64) } });
const version = {
  body: {
    name: "Wren",
    content: "Same",
    sections: { quirks: "Hums" },
    traits: ["wry", "kind"],
    media: portrait("1"),
  },
  crop: { x: 0, y: 0, width: 0.5, height: 0.5 },
  textMode: "content-only" as const,
};
const present = {
  body: { name: "Wren", content: "Same", brief: " ", sections: { history: "New" }, media: portrait("2") },
};

test("lists only what differs", () => {
  expect(changesBetween(version, present).map(({ label }) => label)).toEqual([
    "Quirks",
    "History",
    "Traits",
    "Portrait",
    "Sections are sent",
  ]);
});

test("a placement is worded as in the editor", () => {
  const placed = (position) => ({ body: { name: "Wren", content: "", chatInjection: { position } } });
  expect(changesBetween(placed("author_note_top"), placed("in_chat"))).toMatchObject([
    { before: "Note top", after: "In chat" },
  ]);
});

test("restoring one section leaves the rest as it is", () => {
  const [quirks] = changesBetween(version, present);
  expect(quirks.restore(present)).toEqual({
    body: { ...present.body, sections: { quirks: "Hums", history: "New" } },
  });
});

test("restoring every part leaves nothing to restore", () => {
  const restored = changesBetween(version, present).reduce((draft, { restore }) => restore(draft), present);
  expect(changesBetween(version, restored)).toEqual([]);
  expect(restored).toMatchObject({ crop: version.crop });
});

const block = (id, more = {}) => ({ id, label: id, text: `${id}.`, enabled: true, ...more });
const variant = (id, name, content = "") => ({
  id,
  name,
  overrides: content ? ["content"] : [],
  body: { name: "", content },
});
const rich = {
  body: {
    name: "Wren",
    content: "",
    blocks: [block("Coat", { group: "Outfits" }), block("Limp"), block("Scar"), block("Gone")],
    oneOfGroups: ["Outfits"],
    media: { portraits: [portrait("1").portrait, portrait("2").portrait] },
  },
  variants: [variant("1", "Short", "Brief."), variant("2", "Space")],
  sendsDetails: true,
};
const later = {
  body: {
    name: "Wren",
    content: "",
    blocks: [
      block("Scar"),
      block("Coat", { group: "Outfits" }),
      block("Limp", { enabled: false }),
      block("New"),
    ],
  },
  variants: [variant("2", "Space", "In orbit.")],
  sendsSectionsAsShown: true,
};

test("blocks, variants, portraits and switches are each listed, and restore to the version", () => {
  const changes = changesBetween(rich, later);
  expect(changes.map(({ label }) => label)).toEqual([
    "Portraits to choose from",
    "Block “Limp”",
    "Block “Gone”",
    "Block “New”",
    "Order of the blocks",
    "“One of” groups",
    "Variant “Short”",
    "Variant “Space”",
    "Details in the text",
    "Sections are sent as shown",
  ]);
  expect(changes.reduce((draft, { restore }) => restore(draft), later)).toEqual(rich);
});

test("a restored variant does not take a name that another has since", () => {
  const now = { ...rich, variants: [variant("2", "Short")] };
  expect(
    changesBetween(rich, now)[0]
      .restore(now)
      .variants.map(({ name }) => name),
  ).toEqual(["Short 2", "Short"]);
});
