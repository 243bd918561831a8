import { expect, it } from "vitest";
import { versionLabels } from "./version-labels.ts";

it("tells versions of one minute, and of one second, apart", () => {
  const times = ["12:30:41.900", "12:30:41.500", "12:30:41.100", "12:30:07.000", "09:00:59.000"];
  const labels = versionLabels(times.map((time) => `2026-03-01T${time}Z`));
  expect(new Set(labels).size).toBe(5);
  expect(labels.slice(0, 2)).toEqual([`${labels[2]} (3)`, `${labels[2]} (2)`]);
  expect(labels[4]).not.toContain("59");
});
