import { describe, expect, it } from "vitest";
import { lensFor } from "../lenses/platform-fields.ts";
import { hintsFor } from "./hints.ts";
import { TEMPLATES } from "./templates.ts";

const LINE = "Wears a blue cap in all weathers.";
const hints = (body, lens = "full", extra = {}) =>
  hintsFor({ body: { name: "Wren", ...body }, ...extra }, lensFor(lens));

/** The body after the one hint's fix, which has to leave nothing to hint at. */
function fixed(body, lens = "full") {
  const found = hints(body, lens);
  expect(found).toHaveLength(1);
  const result = found[0].fix.apply({ body: { name: "Wren", ...body } }).body;
  expect(hints(result, lens)).toEqual([]);
  return result;
}

it("merges the sections into a text that they would displace", () => {
  const body = { content: "Rows.", sections: { quirks: "Hums." } };
  expect(hints(body, "sillytavern")).toEqual([]);
  expect(fixed(body, "rolecall")).toEqual({ name: "Wren", content: "Rows.\n\nQuirks: Hums." });
});

describe("macro hints", () => {
  it("spells out a pronoun for an app without pronoun macros", () => {
    const body = {
      content: "{{sub}} waves.",
      sections: { quirks: "{{sub}} hums." },
      identity: { pronouns: "she/her" },
    };
    expect(hints(body, "lumiverse")).toEqual([]);
    expect(fixed(body, "sillytavern")).toMatchObject({
      content: "She waves.",
      sections: { quirks: "She hums." },
    });
  });

  it("uses the app's own spelling where it has one", () => {
    expect(fixed({ content: "<USER> waves." }, "rolecall").content).toBe("{{user}} waves.");
  });

  it("doubles single braces and leaves double ones alone", () => {
    expect(fixed({ content: "{user} and {{user}}" }).content).toBe("{{user}} and {{user}}");
  });

  it("removes a macro that has no fixed meaning", () => {
    expect(fixed({ content: "Rolls{{roll::d6}}." }, "rolecall").content).toBe("Rolls.");
  });
});

describe("text hints", () => {
  it("swaps a long brief with a short text", () => {
    const long = LINE.repeat(9);
    expect(fixed({ brief: long, content: "A courier." })).toMatchObject({
      brief: "A courier.",
      content: long,
    });
  });

  it("moves a lone brief into the text", () => {
    expect(fixed({ brief: LINE, content: "" })).toEqual({ name: "Wren", content: LINE });
  });

  it("says when there is nothing to send", () => {
    expect(hints({ content: " \n" })).toMatchObject([{ id: "empty" }]);
  });

  it("takes a repeated section out of the text, with its label", () => {
    const body = {
      content: `A courier.\n\nAppearance: ${LINE}\n\nOften late.`,
      sections: { appearance: LINE },
    };
    expect(fixed(body)).toMatchObject({
      content: "A courier.\n\nOften late.",
      sections: { appearance: LINE },
    });
  });

  it("sees no repeat in text that is sent only once", () => {
    const sections = { appearance: LINE };
    expect(hints({ content: `A courier.\n\nAppearance: ${LINE}`, sections })).toEqual([]);
    expect(hints({ content: `${LINE} Often late.`, sections }, "full", { textMode: "content-only" })).toEqual(
      [],
    );
  });
});

it.each(TEMPLATES)("finds no fault in the template $label, beyond its gaps", ({ body, firstPerson }) => {
  expect(firstPerson.content).toMatch(/\bI\b/);
  for (const each of [body, firstPerson])
    expect(hints(each, "textgen").map(({ id }) => id)).toEqual(["gaps"]);
});

it("counts the gaps, and takes no other brackets for one", () => {
  expect(hints({ content: "A [job] from [place]." })[0].message).toMatch(/^\[job\] and 1 more gap are/);
  expect(hints({ content: "[Looks]\n[Hair: red] [a map](x.png) [Mira: hair(red)] [1] [Be brief.]" })).toEqual(
    [],
  );
});
