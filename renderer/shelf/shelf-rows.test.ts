import { range } from "es-toolkit";
import { expect, it, vi } from "vitest";
import { showRows, useRows } from "./shelf-rows.ts";

vi.mock("../bridge.ts", () => ({
  invoke: async (_name, { offset, limit }) => ({ total: 300, offset, rows: range(limit).map(() => ({})) }),
}));

it("ends on the rows in view when the view leaves and comes back during a request", async () => {
  const settled = () => new Promise((resolve) => setTimeout(resolve));
  showRows(150, 160);
  await settled();
  showRows(280, 290);
  showRows(150, 160);
  await settled();
  expect(useRows.getState().offset).toBe(138);
});
