import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { contrast, readableAccent } from "./accent.ts";

const [light, dark] = readFileSync(new URL("tokens.css", import.meta.url), "utf8").split("@media");
const token = (css, name) => [...Buffer.from(css.match(`--${name}: #(\\w{6});`)[1], "hex")];
const channel = fc.integer({ min: 0, max: 255 });

it("measures contrast as WCAG does", () => {
  expect(contrast([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
  expect(contrast([255, 255, 255], [0x76, 0x76, 0x76])).toBeCloseTo(4.54);
});

it.each([
  ["light", light],
  ["dark", dark],
])("gives any colour AA contrast on every %s surface, plain or tinted", (theme, css) => {
  const surfaces = ["bg", "bg-sidebar", "bg-sunken", "bg-raised"].map((name) => token(css, name));
  fc.assert(
    fc.property(fc.tuple(channel, channel, channel), (color) => {
      const accent = readableAccent(color, theme);
      const tinted = surfaces.map((surface) =>
        surface.map((value, index) => value * 0.89 + accent[index] * 0.11),
      );
      for (const other of [...surfaces, ...tinted, token(css, "on-accent")]) {
        expect(contrast(accent, other)).toBeGreaterThanOrEqual(4.5);
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});

it("leaves a colour that already reads well alone", () => {
  expect(readableAccent([120, 20, 60], "light")).toEqual([120, 20, 60]);
  expect(readableAccent([250, 200, 90], "dark")).toEqual([250, 200, 90]);
});
