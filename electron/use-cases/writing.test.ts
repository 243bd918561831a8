import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { purge } from "../library/purge/purge.ts";
import { backUp } from "../library/safekeeping/backup.ts";
import { restoreBackup } from "../library/safekeeping/restore.ts";
import { scratchLibrary } from "../library/testing/scratch-library.ts";
import { copyForSite, listSites, measurePaste, saveSite } from "./paste.ts";
import { setFields } from "./personas.ts";
import { buildPrompt } from "./prompt.ts";
import { listTemplates, saveTemplate } from "./templates.ts";
import { findText, replaceText, replayChanges } from "./writing.ts";

const block = (id, text, extra = {}) => ({ id, label: id, text, enabled: true, ...extra });
const variant = (name, content) => ({ id: name, name, overrides: ["content"], body: { name: "", content } });
const SITE = {
  id: crypto.randomUUID(),
  name: "Box",
  budget: 20,
  unit: "characters",
  macros: "kept",
  layout: "lines",
};

async function scene(...drafts) {
  const library = await scratchLibrary();
  const studio = { library, home: library.home, env: {}, emit() {}, onQuit() {} };
  const ids = await library.add(
    drafts.map(({ body, ...rest }) => ({ ...rest, body: { name: "Wren", content: "", ...body } })),
  );
  const set = (field, text) => setFields(studio, { id: ids[0], assignments: [{ field, text }] });
  return { library, studio, ids, id: ids[0], set };
}

describe("find and replace", () => {
  it("reaches fields, blocks and variants, keeps a version, and is undone whole", async () => {
    const { library, studio, ids, id } = await scene(
      {
        body: { content: "Grey eyes.", traits: ["grey", "calm"], blocks: [block("Coat", "A grey coat.")] },
        variants: [variant("Noir", "All grey.")],
      },
      { body: { name: "Ash", sections: { quirks: "grey" } } },
    );
    const drafts = () => Promise.all(ids.map(async (each) => (await library.load(each)).draft));
    const before = await drafts();
    const { replaced, changes } = await replaceText(studio, { find: "grey", replacement: "" });
    expect(replaced).toBe(5);
    expect(JSON.stringify(await drafts())).not.toMatch(/grey/i);
    expect((await library.history.list(id))[0].draft).toEqual(before[0]);
    const reverse = changes.map((change) => ({ ...change, from: change.to, to: change.from }));
    expect(await replayChanges(studio, { changes: reverse })).toBe(0);
    expect(await drafts()).toEqual(before);
  });

  it.each([
    [{ find: "a.c" }, "abc a.c", "abc $&\\1"],
    [{ find: "(" }, "f(x)", "f$&\\1x)"],
    [{ find: "é", wholeWord: true }, "café É", "café $&\\1"],
    [{ find: "猫", wholeWord: true }, "黒猫だ", "黒$&\\1だ"],
    [{ find: "A", matchCase: true }, "a A", "a $&\\1"],
  ])("takes %j and its replacement as plain text", async (query, content, expected) => {
    const { library, studio, id } = await scene({ body: { content } });
    await replaceText(studio, { ...query, replacement: "$&\\1" });
    expect((await library.get(id)).body.content).toBe(expected);
  });

  it("replaces only the hits that were shown, chosen and not edited since", async () => {
    const gap = " and so on".repeat(6);
    const { library, studio, id, set } = await scene({
      body: { content: `One${gap} red${gap}. Two red${gap}. Six red` },
    });
    const [first, , third] = await findText(studio, { find: "red" });
    await set("content", `New red. One${gap} red${gap}. Two red${gap}. Ten red`);
    const hits = [first.hit, third.hit];
    expect(await replaceText(studio, { find: "red", replacement: "blue", hits })).toMatchObject({
      replaced: 1,
      skipped: 1,
    });
    expect((await library.get(id)).body.content).toBe(
      `New red. One${gap} blue${gap}. Two red${gap}. Ten red`,
    );
  });

  it("does not undo over a later edit", async () => {
    const { library, studio, id, set } = await scene({ body: { content: "red" } });
    const [change] = (await replaceText(studio, { find: "red", replacement: "blue" })).changes;
    await set("content", "blue, mostly");
    expect(await replayChanges(studio, { changes: [{ ...change, from: "blue", to: "red" }] })).toBe(1);
    expect((await library.get(id)).body.content).toBe("blue, mostly");
  });

  it("lists a shared block once, and changes it alone in the others", async () => {
    const body = { content: "red", blocks: [block("Hat", "A red hat.", { shared: "hat" })] };
    const { library, studio, ids, id } = await scene({ body }, { body });
    expect(await findText(studio, { find: "red" })).toHaveLength(3);
    await replaceText(studio, { find: "red", replacement: "blue", ids: [id] });
    expect((await library.get(ids[1])).body).toMatchObject({
      content: "red",
      blocks: [{ text: "A blue hat." }],
    });
    expect(await library.history.list(ids[1])).toHaveLength(1);
  });
});

describe("the paste lens", () => {
  const body = {
    content: "{{user}} rows for {{char}}.",
    identity: { age: "29", pronouns: "she/her" },
    sections: { appearance: "{{poss}} cap\n\nis blue." },
    blocks: [
      block("Speech", "Speech: Soft."),
      block("Coat", "Oilskin."),
      block("Off", "No.", { enabled: false }),
    ],
  };

  it.each([
    [
      "prose",
      "kept",
      "Age: 29. Pronouns: she/her.\n\n{{user}} rows for {{char}}.\n\n{{poss}} cap\n\nis blue.\n\nSpeech: Soft.\n\nOilskin.",
    ],
    [
      "lines",
      "spelled-out",
      "Age: 29\nPronouns: she/her\nWren rows for {{char}}.\nAppearance: Her cap; is blue.\nSpeech: Soft.\nCoat: Oilskin.",
    ],
    [
      "brackets",
      "spelled-out",
      "[Age: 29]\n[Pronouns: she/her]\n[Wren rows for {{char}}.]\n[Appearance: Her cap; is blue.]\n[Speech: Soft.]\n[Coat: Oilskin.]",
    ],
  ])("lays out %s with macros %s", async (layout, macros, text) => {
    const { studio, id } = await scene({ body, sendsDetails: true });
    await saveSite(studio, { ...SITE, layout, macros });
    expect(await measurePaste(studio, { id, site: "box" })).toMatchObject({ text, over: text.length - 20 });
  });

  it("remembers a copy for each variant, in that persona alone and until it is deleted for good", async () => {
    const { library, studio, id, set } = await scene({
      body: { content: "Marmalade." },
      variants: [variant("Noir", "Rain.")],
    });
    await saveSite(studio, SITE);
    const state = async (asked = {}) => (await measurePaste(studio, { id, site: "Box", ...asked })).state;
    await copyForSite(studio, { id, site: "Box" });
    expect([await state(), await state({ variant: "Noir" })]).toEqual(["up-to-date", "never-copied"]);
    await copyForSite(studio, { id, site: "Box", variant: "noir" });
    await set("content", "Toast.");
    expect([await state(), await state({ variant: "Noir" })]).toEqual(["behind", "up-to-date"]);
    expect(await state({ id: (await library.duplicate([id]))[0] })).toBe("never-copied");

    await library.trash([id]);
    await purge(library, [id]);
    const files = (await readdir(library.home, { recursive: true, withFileTypes: true })).filter((entry) =>
      entry.isFile(),
    );
    for (const { parentPath, name } of files)
      expect(await readFile(join(parentPath, name), "latin1")).not.toContain("Marmalade");
  });
});

it("backups hold templates and sites, and no two have one name", async () => {
  const [{ library, studio }, other] = [await scene(), await scene()];
  const template = { id: crypto.randomUUID(), name: "Mine", body: { content: "A [job]." } };
  await saveTemplate(studio, template);
  await saveSite(studio, SITE);
  await expect(saveTemplate(studio, { ...template, id: crypto.randomUUID(), name: "mine" })).rejects.toThrow(
    "already",
  );
  await restoreBackup(other.library, (await backUp(library, join(library.home, "backup.zip"))).file);
  expect([await listTemplates(other.studio), await listSites(other.studio)]).toEqual([[template], [SITE]]);
});

describe("a prompt", () => {
  const body = {
    content: "{{user}} waves at {{char}}.",
    identity: { age: "29" },
    chatInjection: { position: "none", wrapper: "Meet:" },
  };

  it.each([
    ["sillytavern", ""],
    ["risu", "Wren waves at Ash."],
    ["Box", "Wren waves at Ash."],
    ["lumiverse", "<userpersona>\nUser persona:\nWren waves at Ash.\n</userpersona>"],
    ["rolecall", expect.stringMatching(/^Meet:\n<persona name="Wren">.*<age>29<.*Wren waves at Ash/s)],
  ])("through the lens %s holds what that sends", async (lens, text) => {
    const { studio, id } = await scene({ body });
    await saveSite(studio, SITE);
    expect((await buildPrompt(studio, { id, lens, partner: "Ash", takesImages: false })).text).toEqual(text);
  });

  it("with no lens says each detail once, and an unknown lens is refused", async () => {
    const { studio, id } = await scene({
      body: { content: "Rows.", identity: { age: "29" } },
      sendsDetails: true,
    });
    expect((await buildPrompt(studio, { id, takesImages: false })).text).toBe(
      "Persona: Wren\nAge: 29\n\nRows.",
    );
    await expect(buildPrompt(studio, { id, lens: "nope" })).rejects.toThrow("no lens or site “nope”");
  });
});
