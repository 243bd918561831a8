import { expect, it } from "vitest";
import { runsOf, withBlockInGroup, withGroupRenamed, withOrder } from "./block-runs.ts";

const block = (id, group?) => ({ id, label: id, text: id, enabled: id !== "b", ...(group && { group }) });
const body = {
  name: "",
  content: "",
  blocks: [block("a", "G"), block("b", "G"), block("c"), block("d")],
  oneOfGroups: ["G"],
};
const shape = ({ blocks }) => runsOf(blocks).map(({ group = "", ids }) => `${group}:${ids.join("")}`);

it("keeps a group together as blocks join it, leave it and move in it", () => {
  expect(shape(withBlockInGroup(body, "d", "G"))).toEqual(["G:abd", ":c"]);
  expect(shape(withBlockInGroup(body, "a", undefined))).toEqual(["G:b", ":a", ":c", ":d"]);
  expect(shape(withBlockInGroup(body, "c", "H"))).toEqual(["G:ab", "H:c", ":d"]);
  expect(shape(withOrder(body, ["b", "a"]))).toEqual(["G:ba", ":c", ":d"]);
});

it("shows a group that arrived in two stretches in the order that it is sent", () => {
  const runs = runsOf([block("a", "G"), block("c"), block("b", "G")]);
  expect(new Set(runs.map(({ key }) => key)).size).toBe(3);
});

it("takes “one of” along to a new name, and drops it with the group", () => {
  expect(withGroupRenamed(body, "G", "H").oneOfGroups).toEqual(["H"]);
  expect(withGroupRenamed(body, "G", undefined)).toEqual({
    name: "",
    content: "",
    blocks: ["a", "b", "c", "d"].map((id) => block(id)),
  });
});
