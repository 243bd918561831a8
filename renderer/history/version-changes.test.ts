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
