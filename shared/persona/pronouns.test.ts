import { expect, it } from "vitest";
import { withAssignments } from "./assignments.ts";
import { pronounFormsOf, shownPronouns } from "./pronouns.ts";

const SHE = { pronouns: "she/her", pronounSet: { subjective: "she", objective: "her", possessive: "her" } };
const bodyWith = (identity) => ({ name: "Wren", content: "", identity });

function words(body) {
  const { subjective, objective, possessive, standalone, reflexive, be } = pronounFormsOf(body);
  return [subjective, objective, possessive, standalone, reflexive, be].join(" ");
}

it.each([
  ["pronouns", "he/him", "he/him", "he him his his himself is"],
  ["pronouns", "she/they", "she/they", "she her her hers herself is"],
  ["pronouns", "any", "any", "they them their theirs themselves are"],
  ["pronouns", "he/they/it", "he/they/it", "they them their theirs themselves are"],
  ["pronouns", "ey/em/eir/eirs/emself", "ey/em/eir/eirs/emself", "ey em eir eirs emself is"],
  [
    "pronouns",
    "they/them/theirs/themself",
    "they/them/theirs/themself",
    "they them their theirs themself are",
  ],
  ["pronounSet", "he/him/his", "he/him", "he him his his himself is"],
  ["pronounSet", "ne/nem/nir/nirs/nirself", "ne/nem/nir", "ne nem nir nirs nirself is"],
  ["pronounSet.reflexive", "hersen", "she/her", "she her her hers hersen is"],
])("after she/her, %s=%s leaves one set of pronouns", (field, text, shown, forms) => {
  const { body } = withAssignments({ body: bodyWith(SHE) }, [{ field: `identity.${field}`, text }]);
  expect([shownPronouns(body), words(body)]).toEqual([shown, forms]);
});

it("goes by the displayed pronouns where a stored set contradicts them", () => {
  expect(words(bodyWith({ ...SHE, pronouns: "He / Him" }))).toBe("he him his his himself is");
});
