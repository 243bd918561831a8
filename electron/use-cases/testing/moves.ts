/**
 * What a person may do next. A move names its use case, the personas that it may touch, the texts that they may then
 * have, and what must hold once it is acknowledged. It gives nothing when the library offers no chance for it.
 */
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

const draftWith = (name, content) => ({ body: { name, content } });

function onOne(place, make) {
  return (scene) => {
    const persona = scene.pick(scene.personas.filter((each) => each.place === place));
    return persona && { touches: [persona.id], ...make(persona, scene) };
  };
}

const saving = (isStale) =>
  onOne("personas", ({ id, draft, revision }, { write }) => {
    const content = write();
    return {
      name: "savePersona",
      input: {
        id,
        draft: { ...draft, body: { ...draft.body, content } },
        revision: isStale ? "stale" : revision,
      },
      texts: [content],
      holds: (after) => expect(after.get(id).text).toBe(content),
    };
  });

const moving = (name, from, to) =>
  onOne(from, ({ id }) => ({
    name,
    input: { ids: [id] },
    moves: true,
    holds: (after) => expect(after.get(id).place).toBe(to),
  }));

export const MOVES = {
  create({ write }) {
    const text = write();
    return {
      name: "createPersona",
      input: { draft: draftWith("Wren", text) },
      holds: (after, id) => expect(after.get(id).text).toBe(text),
    };
  },
  edit: saving(false),
  "edit that meets another": saving(true),
  tag: onOne("personas", ({ id }, { write }) => {
    const tag = write().slice(0, 8);
    return {
      name: "organisePersonas",
      input: { ids: [id], changes: { addTags: [tag] } },
      holds: (after) => expect(after.get(id).tags).toContain(tag),
    };
  }),
  "import --update"({ app, folder, personas, pick, write }) {
    app[pick(["ash", "pip", "ode"])] = write();
    const rows = (value) => Object.fromEntries(Object.keys(app).map((key) => [`${key}.png`, value(key)]));
    const path = join(folder, "personas.json");
    writeFileSync(
      path,
      JSON.stringify({
        personas: rows((key) => key),
        persona_descriptions: rows((key) => ({ description: app[key] })),
      }),
    );
    return {
      name: "importFiles",
      input: { paths: [path], choices: ["update"] },
      touches: personas.filter(({ isLinked }) => isLinked).map(({ id }) => id),
      texts: Object.values(app),
      failed: ({ files }) => files[0].error,
      holds(after, { files }) {
        for (const { id, name, outcome } of files[0].personas) {
          if (outcome === "added" || outcome === "updated") expect(after.get(id).held).toContain(app[name]);
        }
      },
    };
  },
  merge: onOne("personas", (keep, { personas, pick }) => {
    const other = pick(personas.filter(({ id, place }) => place === "personas" && id !== keep.id));
    if (!other) return { name: undefined };
    return {
      name: "mergeTwo",
      input: { keep: keep.id, other: other.id, sides: {}, prefer: pick(["ours", "theirs"]) },
      touches: [keep.id, other.id],
      texts: [other.text],
      moves: true,
      holds(after) {
        expect(after.get(keep.id).held).toEqual(expect.arrayContaining([keep.text, other.text]));
        expect(after.get(keep.id).tags).toEqual(expect.arrayContaining(other.tags));
        expect(after.get(other.id).place).toBe("trash");
      },
    };
  }),
  trash: moving("trashPersonas", "personas", "trash"),
  rescue: moving("restorePersonas", "trash", "personas"),
  purge: onOne("trash", ({ id }, { home }) => ({
    name: "purgePersonas",
    input: { ids: [id] },
    erases: id,
    holds: (after) => expect([after.has(id), existsSync(join(home, "history", id))]).toEqual([false, false]),
  })),
  backup({ backups, folder, personas, write }) {
    const file = join(folder, `${write().slice(0, 8)}.zip`);
    backups.push({ file, personas });
    return {
      name: "backUpLibrary",
      input: { file },
      holds: (_after, { damaged }) => expect([existsSync(file), damaged]).toEqual([true, []]),
    };
  },
  restore({ backups, pick }) {
    // A backup that was never acknowledged must be whole too, if its file is there at all.
    const backup = pick(backups.filter(({ file }) => existsSync(file)));
    if (!backup) return undefined;
    return {
      name: "restoreLibrary",
      input: { file: backup.file },
      touches: backup.personas.map(({ id }) => id),
      texts: backup.personas.map(({ text }) => text),
      moves: true,
      holds(after, { damaged }) {
        expect(damaged).toEqual([]);
        for (const { id, place, text, held, tags } of backup.personas) {
          expect(after.get(id).held).toEqual(expect.arrayContaining(held));
          expect(after.get(id).tags).toEqual(expect.arrayContaining(tags));
          if (place === "personas") expect(after.get(id)).toMatchObject({ place, text });
        }
      },
    };
  },
};
