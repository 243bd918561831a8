import { expect, test } from "vitest";
import { pronounFormsOf } from "../persona/pronouns.ts";
import { expandMacros, NAME_MACROS, PRONOUN_MACROS, swapCharAndUser, unknownMacros } from "./macros.ts";

test("the swap trades every spelling at once", () => {
  expect(swapCharAndUser("{{Char}} loves {{ user }}; <BOT> trusts <USER>. {{time}}")).toBe(
    "{{user}} loves {{char}}; {{user}} trusts {{char}}. {{time}}",
  );
});

test("a value goes in as it is, and is not expanded again", () => {
  expect(expandMacros("{{user}} {{char}}", NAME_MACROS, { user: "$& {{char}}" })).toBe(
    "$& {{char}} {{char}}",
  );
});

test("macros that an app lacks are listed once each", () => {
  expect(unknownMacros("{{sub}} {{user}} {{sub}} {{roll:d6}}", NAME_MACROS)).toEqual([
    "{{sub}}",
    "{{roll:d6}}",
  ]);
});

test.each([
  [{ pronouns: "She / Her" }, "she her her herself hers"],
  [{ pronouns: "she/they" }, "they them their themselves theirs"],
  [
    { pronounSet: { subjective: "fae", objective: "faer", possessive: "faer" } },
    "fae faer faer faerself faers",
  ],
])("pronoun macros follow %j", (identity, expected) => {
  const forms = pronounFormsOf({ name: "", content: "", identity });
  expect(expandMacros("{{sub}} {{obj}} {{poss}} {{ref}} {{poss_p}}", PRONOUN_MACROS, forms)).toBe(expected);
});
