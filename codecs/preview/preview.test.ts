import { expect, test } from "vitest";
import { previewPersona } from "./preview.ts";

const preview = (lens, body) =>
  previewPersona(
    { id: crypto.randomUUID(), draft: { body: { name: "Wren", ...body } } },
    { lens, now: new Date() },
  );

test("under All, details that are not in the text are listed", async () => {
  const body = { content: "Rows.", identity: { age: "30", pronouns: "she/her" }, traits: ["calm"] };
  const { losses, isWhole } = await preview("full", body);
  expect(losses.map(({ label, kind }) => `${label} ${kind}`)).toEqual([
    "Traits dropped",
    "Age dropped",
    "Pronouns dropped",
  ]);
  expect(isWhole).toBe(false);
});

test("only an app that takes the persona can say that nothing stays behind", async () => {
  expect((await preview("risu", { content: "Rows." })).isWhole).toBe(true);
  expect((await preview("risu", { content: "" })).isWhole).toBe(false);
  expect((await preview("full", { content: "Rows." })).isWhole).toBe(false);
});
