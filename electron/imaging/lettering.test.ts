import { expect, test } from "vitest";
import { letter, wordsToLetter } from "./lettering.ts";

/** The outlines from left to right, without their places. */
async function glyphsOf(text: string): Promise<string[]> {
  const svg = await letter(text, { x: 0, y: 0, size: 10 });
  return [...svg.matchAll(/ d="([^"]+)"/g)].map(([, outline]) => outline);
}

test("right-to-left words run leftwards, with their numbers and brackets the right way round", async () => {
  expect(await glyphsOf("שרה (כ) 12")).toEqual((await Promise.all([..."12(כ)הרש"].map(glyphsOf))).flat());
});

test("Arabic letters join", async () => {
  const [alone] = await glyphsOf("ل");
  const joined = await glyphsOf("للل");
  expect(new Set([alone, ...joined]).size).toBe(4);
});

test("emoji are dropped from a word, but no word is misspelt for want of a letter", async () => {
  expect(await wordsToLetter(" Wren🌙 👩‍🚀 Ashford❤️ aสb ゆき")).toEqual(["Wren", "Ashford", "ゆき"]);
});
