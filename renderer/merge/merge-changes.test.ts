import { expect, test } from "vitest";
import { mergeChanges } from "./merge-changes.ts";

const ash = (age, coat, inSpace) => ({
  body: {
    name: "Ash",
    content: "Rows.",
    identity: { age },
    blocks: [{ id: "b", label: "Coat", text: coat, enabled: true }],
  },
  variants: [{ id: "v", name: "Space", overrides: ["content"], body: { name: "", content: inSpace } }],
});

test("changes to blocks and variants are shown, and one that a variant only follows is shown once", () => {
  expect(
    mergeChanges(ash("30", "Grey.", "Flies."), ash("31", "Green.", "Drifts.")).map(({ label, after }) => [
      label,
      after,
    ]),
  ).toEqual([
    ["Age", "31"],
    ["Coat", "Green."],
    ["Space: Text", "Drifts."],
  ]);
});
