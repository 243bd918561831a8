import { expect, test } from "vitest";
import { directionOf } from "./line-direction.ts";

test.each([
  ["ليلى draws maps of the coast.", "ltr"],
  ["Layla رسامة خرائط الساحل", "rtl"],
  ["Appearance: <tall> {{user}} {{char}} גבוהה", "rtl"],
  ["Layla رسامة", "auto"],
  ["She draws maps.", "auto"],
])("%s is set %s", (line, direction) => {
  expect(directionOf(line)).toBe(direction);
});
