/** Pronouns and their macros on their way from app to app. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withAssignments } from "../../shared/persona/assignments.ts";
import { addOne, scratchFolder } from "../library/testing/scratch-library.ts";
import { editFileAt, scene } from "./testing/scene.ts";

const THEY = {
  subjective: "they",
  objective: "them",
  posDet: "their",
  posPro: "theirs",
  reflexive: "themself",
};
const EXTENDED = "Ask {{pronounObjective}}; {{pronounSubjective}} {{pronounVerbBe}} by {{pronounReflexive}}.";
const ROWER = {
  name: "Wren",
  content: "At dawn {{sub}} rows out. The boat is red.",
  identity: { pronouns: "she/her" },
};

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const descriptorIn = (path) => Object.values(json(path).persona_descriptions)[0];

async function imported(descriptor) {
  const studio = await scene();
  const path = join(scratchFolder(), "personas.json");
  const backup = { personas: { "a.png": "Wren" }, persona_descriptions: { "a.png": descriptor } };
  writeFileSync(path, JSON.stringify(backup));
  const [{ id }] = await studio.bring(path);
  return { ...studio, id, path };
}

test("the extension's five forms and macros reach Lumiverse in its terms, and other apps as words", async () => {
  const { id, exportTo } = await imported({ description: EXTENDED, pronoun: THEY });
  const lumiverse = await exportTo("lumiverse", id);
  expect(json(lumiverse.path).personas[0]).toMatchObject({
    description: "Ask {{obj}}; {{sub}} are by {{ref}}.",
    possessive_pronoun: "their",
    reflexive_pronoun: "themself",
  });
  expect(json((await exportTo("marinara", id)).path).data.description).toBe(
    "Ask them; they are by themself.",
  );
  const card = await scene();
  const [copy] = await card.bring((await exportTo("card-png", id)).path);
  expect(await card.bodyOf(copy.id)).toMatchObject({
    content: EXTENDED,
    identity: { pronounSet: { reflexive: "themself" } },
  });
});

test("a change of pronouns is spliced into the file, and a macro that came from there goes back as typed", async () => {
  const description = `${EXTENDED} {{sub}}`;
  const { id, path, library, exportTo } = await imported({ description, pronoun: { ...THEY, note: 1 } });
  expect(readFileSync((await exportTo("original", id)).path)).toEqual(readFileSync(path));
  await library.edit(id, (draft) => withAssignments(draft, [{ field: "identity.pronouns", text: "he/him" }]));
  const pronoun = { subjective: "he", objective: "him", posDet: "his", posPro: "his", reflexive: "himself" };
  for (const target of ["original", "sillytavern"])
    expect(descriptorIn((await exportTo(target, id)).path)).toMatchObject({
      description,
      pronoun: { ...pronoun, note: 1 },
    });
});

test("SillyTavern gets the extension's macros, or words on request or when there are no pronouns", async () => {
  const { library, exportTo, set } = await scene();
  const id = await addOne(library, { body: ROWER });
  const textOf = async (options) =>
    descriptorIn((await exportTo("sillytavern", id, options)).path).description;
  expect(await textOf()).toContain("At dawn {{pronounSubjective}} rows");
  expect(await textOf({ spellOutPronouns: true })).toContain("At dawn she rows");
  await set(id, { "identity.pronouns": "" });
  expect(await textOf()).toContain("At dawn they rows");
});

test.each(["sillytavern", "marinara"])(
  "an edit comes back from %s, and the macro stays ours",
  async (target) => {
    const { library, exportTo, bring, bodyOf } = await scene();
    const id = await addOne(library, { body: ROWER });
    const { path } = await exportTo(target, id);
    editFileAt(path, "is red", "is blue");
    await bring(path, "update");
    expect(await bodyOf(id)).toEqual({ ...ROWER, content: "At dawn {{sub}} rows out. The boat is blue." });
  },
);
