import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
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
  expect(await wordsToLetter(" Wren🌙 👩‍🚀 Ashford❤️ a\u{13460}b ゆき")).toEqual(["Wren", "Ashford", "ゆき"]);
});

describe.skipIf(!existsSync("/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf"))(
  "with Debian's fonts-noto-core",
  () => {
    test.each([
      "สมชาย",
      "น้ำผึ้ง",
      "प्रिया",
      "শ্রীময়ী",
      "ਗੁਰਪ੍ਰੀਤ",
      "தமிழ்ச்செல்வி",
      "శ్రీలక్ష్మి",
      "ಕೃಷ್ಣ",
      "ലക്ഷ്മി",
      "ශ්‍රී",
      "សុផល",
      "မြင့်",
      "ნინო",
      "Անի",
      "ሰላም",
    ])("%s is lettered whole", async (name) => {
      expect(await wordsToLetter(name)).toEqual([name.normalize()]);
      expect(await glyphsOf(name)).not.toEqual([]);
    });

    test("no vowel sign is cut off from its letter, whatever was drawn before", async () => {
      await glyphsOf("ষ য় ড় র");
      expect(await glyphsOf("ময়ী")).toHaveLength(3);
      expect(await glyphsOf("வி")).toHaveLength(2);
    });

    test("Myanmar's e goes ahead of its consonant", async () => {
      expect((await glyphsOf("ကေ"))[1]).toBe((await glyphsOf("က"))[0]);
    });

    test("Devanagari is shaped: a conjunct is one glyph, and a short i goes ahead of its consonant", async () => {
      expect(await glyphsOf("क्ष")).toHaveLength(1);
      expect((await glyphsOf("कि"))[1]).toBe((await glyphsOf("क"))[0]);
    });
  },
);
