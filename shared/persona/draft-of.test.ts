import { expect, test } from "vitest";
import { DRAFT_KEYS, personaDraft } from "./persona.ts";

test("a draft that is taken out of a record keeps every key of the schema", () => {
  expect(DRAFT_KEYS.toSorted()).toEqual(Object.keys(personaDraft.shape).sort());
});
