/** Two personas and their lorebooks, kept in step with three apps. Each edit writes a word of its own, so any loss or doubling shows. */
import { mapValues, noop, sortBy, uniq } from "es-toolkit";
import fc from "fast-check";
import { expect, vi } from "vitest";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { liveLinks } from "../../../shared/persona/link.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { ADAPTERS } from "../apps/index.ts";
import { APP_IDS } from "./apps.ts";
import { connectedTo } from "./connected.ts";
import { simulatedLore } from "./simulated-lore.ts";

const persona = fc.nat(1);
const app = fc.nat(APP_IDS.length - 1);
const spot = fc.nat(99);
const loreEdit = {
  book: fc.nat(1),
  spot,
  deed: fc.constantFrom("edit", "edit", "add", "remove"),
  replaces: fc.boolean(),
};
const of = (weight, kind, fields) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});

export const step = fc.oneof(
  of(4, "editHere", { persona, spot, replaces: fc.boolean() }),
  of(6, "editThere", { persona, app, spot, replaces: fc.boolean() }),
  of(2, "loreHere", loreEdit),
  of(4, "loreThere", { persona, app, ...loreEdit }),
  of(1, "renameHere", { persona }),
  of(1, "renameThere", { persona, app }),
  of(1, "deleteThere", { persona, app }),
  of(1, "trashOrRestore", { persona }),
  of(1, "linkAgain", { persona }),
  of(2, "staleTab", { persona, app, spot }),
  of(1, "outage", { app }),
  of(5, "sync", { prefer: fc.constantFrom(undefined, undefined, "ours", "theirs") }),
  of(4, "killedSync", { after: fc.nat(120), prefer: fc.constantFrom(undefined, "ours", "theirs") }),
);

const wordsIn = (text) => text.match(/\bw\d+x/g) ?? [];
const CALLS = ["list", "read", "picture", "create", "write", "writePicture", "attach"];

export async function simulation() {
  const scene = await connectedTo(APP_IDS);
  const { library, apps } = scene;
  let count = 0;
  const fresh = () => `w${count++}x`;
  const sentence = () => `${fresh()} and then ${fresh()} or else ${fresh()}.`;
  const ids = await library.add(
    ["Ash", "Bea"].map((name) => ({
      body: { name, content: sentence(), sections: { personality: sentence(), quirks: sentence() } },
    })),
  );
  const lore = await simulatedLore(scene, ids, { sentence, edited, there });
  await scene.link(ids);

  const [log, down, trashed, seen] = [[], new Set(), new Set(), new Map()];
  let stepsLeft = Infinity;
  let writes = 0;
  // After a kill nothing more happens, on either side.
  const mortal =
    (work) =>
    async (...given) => {
      if (stepsLeft-- <= 0) throw new Error("Killed.");
      const result = await work(...given);
      if (stepsLeft-- <= 0) throw new Error("Killed.");
      return result;
    };
  library.update = mortal(library.update.bind(library));
  library.lorebooks.update = mortal(library.lorebooks.update.bind(library.lorebooks));
  // A lorebook is written in many requests, and a kill may fall between any two.
  for (const { server } of apps) if (server?.faults) server.faults.before = mortal(noop);
  for (const adapter of ADAPTERS) {
    const { open } = adapter;
    const faulty = (call, name) =>
      mortal((...given) => {
        if (down.has(adapter.id)) throw new StudioError("unreachable", "It is off.");
        if (/create|write|attach/.test(name)) writes++;
        return call(...given);
      });
    const allFaulty = (calls) =>
      mapValues(calls, (call, name) => (CALLS.includes(name) ? faulty(call, name) : call));
    vi.spyOn(adapter, "open").mockImplementation((...given) => {
      const session = open(...given);
      return { ...allFaulty(session), lorebooks: allFaulty(session.lorebooks) };
    });
  }

  async function copyOf({ persona, app }) {
    const record = await library.get(ids[persona]);
    const link = liveLinks(record).find(({ connection }) => connection === apps[app].connection);
    const copy = (await apps[app].list()).find(({ key }) => key === link?.key);
    if (copy) seen.set(copy.key, [...(seen.get(copy.key) ?? []), copy]);
    return copy;
  }
  const rowsOf = async (app) => (app.raw ? app.raw() : app.list());
  async function everyWord() {
    const ours = ids.flatMap((id) => [
      library.get(id).then(({ body }) => body),
      library.history.list(id).then((versions) => versions.map(({ draft }) => draft.body)),
    ]);
    const all = await Promise.all([...ours, ...apps.map(rowsOf), lore.everything()]);
    return new Set(wordsIn(JSON.stringify(all).replaceAll("\\n", " ")));
  }
  function edited(text, { spot, replaces }) {
    const words = wordsIn(text);
    const word = words[spot % words.length];
    return word ? text.replace(word, replaces ? fresh() : `${word} ${fresh()}`) : `${text} ${fresh()}`;
  }
  async function there(given, change) {
    const copy = await copyOf(given);
    if (copy) await change(apps[given.app], copy);
  }
  async function here({ persona }, change) {
    if (!trashed.has(persona)) await scene.set(ids[persona], change(await scene.bodyOf(ids[persona])));
  }
  async function sync({ prefer, after: steps = Infinity }) {
    const before = await everyWord();
    stepsLeft = steps;
    const results = await scene.sync({ prefer });
    stepsLeft = Infinity;
    log.push(`  ${results.map(({ name, outcome, notes }) => `${name} ${outcome} ${notes}`).join(", ")}`);
    const after = await everyWord();
    expect([...before].filter((word) => !after.has(word))).toEqual([]);
    for (const app of apps) expect((await app.list()).length).toBeLessThanOrEqual(ids.length);
  }

  const moves = {
    editHere: (given) =>
      here(given, ({ content, sections }) => {
        const section = ["personality", "quirks"][given.spot % 3];
        return section
          ? { [`sections.${section}`]: edited(sections?.[section] ?? "", given) }
          : { content: edited(content, given) };
      }),
    editThere: (given) =>
      there(given, (app, { key, description }) => app.edit(key, { description: edited(description, given) })),
    renameHere: (given) => here(given, () => ({ name: fresh() })),
    renameThere: (given) => there(given, (app, { key }) => app.edit(key, { name: fresh() })),
    deleteThere: (given) => there(given, (app, { key }) => app.remove(key)),
    staleTab: (given) =>
      there(given, (app, { key }) => {
        const { name, description } = seen.get(key)[given.spot % seen.get(key).length];
        return app.edit(key, { name, description });
      }),
    trashOrRestore: ({ persona }) =>
      trashed.delete(persona)
        ? library.restore([ids[persona]])
        : trashed.add(persona) && library.trash([ids[persona]]),
    linkAgain: ({ persona }) => trashed.has(persona) || scene.link(ids[persona]),
    outage: ({ app }) => down.delete(APP_IDS[app]) || down.add(APP_IDS[app]),
    sync,
    killedSync: sync,
    ...lore.moves,
  };

  return {
    log,
    outcomes: scene.outcomes,
    writes: () => writes,
    async take(given) {
      log.push(JSON.stringify(given));
      await moves[given.kind](given);
    },
    /** What a user would do: start the apps, make the missing copies again, and settle the conflicts. */
    async recover(prefer) {
      down.clear();
      await library.restore([...trashed].map((persona) => ids[persona]));
      await sync({ prefer });
      await scene.link(ids);
      await sync({ prefer });
    },
    /** The name and words of each persona, here and then in each app. */
    async contents() {
      const shown = (personas) =>
        sortBy(
          personas.map(([name, text]) => {
            expect(wordsIn(text)).toEqual(uniq(wordsIn(text)));
            return { name, words: wordsIn(text).sort() };
          }),
          ["name"],
        );
      const records = await Promise.all((await library.list()).map(({ id }) => library.get(id)));
      const ours = records.map(async (record) => [
        record.body.name,
        `${injectedText(record)} ${await lore.here(record.id)}`,
      ]);
      const theirs = async (app) =>
        (await rowsOf(app)).map(async ({ id, key = id, name, description, personality = "" }) => [
          name,
          `${description} ${personality} ${await lore.there(app, key)}`,
        ]);
      const all = [ours, ...(await Promise.all(apps.map(theirs)))];
      return Promise.all(all.map(async (personas) => shown(await Promise.all(personas))));
    },
    close: () => vi.restoreAllMocks(),
  };
}
