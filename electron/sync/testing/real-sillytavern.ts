/** The real SillyTavern that `e2e/sillytavern/contract-set-up.ts` started, worked through its open tab. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { mapValues, pick } from "es-toolkit";
import { chromium } from "playwright";
import { expect, onTestFinished } from "vitest";
import { playerIn } from "../../../e2e/sillytavern/player.ts";

/** The studio does not wait for a tab to read a lorebook again, so each look waits until the tab has what is on disk. */
function lorebooksOf(page, player, worlds) {
  const inTab = (name, ...input) =>
    page.evaluate(`import("/scripts/world-info.js").then((all) => all.${name}(...${JSON.stringify(input)}))`);
  async function load(book) {
    const stored = JSON.parse(readFileSync(join(worlds, `${book}.json`), "utf8"));
    // Its editor fills in other fields as it shows an entry.
    const words = ({ entries }) => mapValues(entries, (entry) => pick(entry, ["comment", "key", "content"]));
    await expect.poll(async () => words(await inTab("loadWorldInfo", book))).toEqual(words(stored));
    return inTab("loadWorldInfo", book);
  }
  async function change(book, edit) {
    const world = await load(book);
    await edit(world);
    await inTab("saveWorldInfo", book, world, true);
  }
  async function list() {
    const names = readdirSync(worlds).map((file) => basename(file, ".json"));
    const shown = () => page.evaluate(() => SillyTavern.getContext().getWorldInfoNames());
    await expect.poll(async () => (await shown()).sort()).toEqual(names.sort());
    return names.map((name) => ({ key: name, name }));
  }
  return {
    list,
    attachedTo: async (persona) =>
      [(await player.list()).find(({ key }) => key === persona).lorebook || []].flat(),
    entries: async (book) =>
      Object.values((await load(book)).entries).map((row) => ({
        ...row,
        id: row.uid,
        title: row.comment,
        keys: row.key,
      })),
    add: (name) => inTab("createNewWorldInfo", name).then(() => name),
    attach: (lorebook, persona) => player.edit(persona, { lorebook }),
    detach: (_book, persona) => player.edit(persona, { lorebook: "" }),
    async remove(book) {
      await list();
      await inTab("deleteWorldInfo", book);
      await player.save();
    },
    addEntry: (book, { title, keys, content }) =>
      change(book, async (world) => {
        const blank = await inTab("createWorldInfoEntry", book, world);
        world.entries[blank.uid] = { ...blank, comment: title, key: keys, content };
      }),
    editEntry: (book, id, values) => change(book, ({ entries }) => Object.assign(entries[id], values)),
    removeEntry: (book, id) => change(book, ({ entries }) => delete entries[id]),
  };
}

export async function realSillyTavern() {
  const { SILLYTAVERN_BROWSER, SILLYTAVERN_FOLDER: folder } = process.env;
  const browser = await chromium.connectOverCDP(SILLYTAVERN_BROWSER);
  onTestFinished(() => browser.close());
  const [page] = browser.contexts()[0].pages();
  const player = playerIn(page);
  const avatar = (key) => join(folder, "User Avatars", key);
  const pictureOf = (key) => (existsSync(avatar(key)) ? readFileSync(avatar(key), "base64") : null);
  return {
    ...player,
    place: folder,
    lorebooks: lorebooksOf(page, player, join(folder, "worlds")),
    /** Its panel lists pictures. Its own redraws can leave a deleted persona in the settings, where no player sees it. */
    list: async () =>
      (await player.list())
        .map((persona) => ({ ...persona, picture: pictureOf(persona.key) }))
        .filter(({ picture }) => picture),
    /** SillyTavern encodes an upload anew. */
    keptPicture: (key) => readFileSync(avatar(key)),
  };
}
