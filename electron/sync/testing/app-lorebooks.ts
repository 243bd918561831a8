/** Each app's lorebooks as its own user sees them. An entry is `{id, title, keys, content}`. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export function lumiverseLorebooks(call) {
  const at = (book, rest = "") => `/world-books/${book}${rest}`;
  return {
    list: async () =>
      (await call("GET", "/world-books?limit=1000")).data.map(({ id, name }) => ({ key: id, name })),
    attachedTo: async (persona) =>
      [(await call("GET", `/personas/${persona}`)).attached_world_book_id ?? []].flat(),
    entries: async (book) =>
      (await call("GET", at(book, "/entries?limit=1000"))).data.map((row) => ({
        ...row,
        title: row.comment,
        keys: row.key,
      })),
    add: async (name) => (await call("POST", "/world-books", { name })).id,
    attach: (book, persona) => call("PUT", `/personas/${persona}`, { attached_world_book_id: book }),
    detach: (_book, persona) => call("PUT", `/personas/${persona}`, { attached_world_book_id: null }),
    remove: (book) => call("DELETE", at(book)),
    addEntry: (book, { title, keys, content }) =>
      call("POST", at(book, "/entries"), { comment: title, key: keys, content }),
    editEntry: (book, id, values) => call("PUT", at(book, `/entries/${id}`), values),
    removeEntry: (book, id) => call("DELETE", at(book, `/entries/${id}`)),
  };
}

export function marinaraLorebooks(call) {
  return {
    list: async () => (await call("GET", "")).map(({ id, name }) => ({ key: id, name })),
    attachedTo: async (persona) =>
      (await call("GET", "")).filter(({ personaId }) => personaId === persona).map(({ id }) => id),
    entries: async (book) =>
      (await call("GET", `/${book}/entries`)).map((row) => ({ ...row, title: row.name })),
    add: async (name) => (await call("POST", "", { name })).id,
    attach: (book, personaId) => call("PATCH", `/${book}`, { personaId }),
    detach: (book) => call("PATCH", `/${book}`, { personaId: null }),
    remove: (book) => call("DELETE", `/${book}`),
    addEntry: (book, { title, keys, content }) =>
      call("POST", `/${book}/entries/bulk`, { entries: [{ name: title, keys, content }] }),
    editEntry: (book, id, values) => call("PATCH", `/${book}/entries/${id}`, values),
    removeEntry: (book, id) => call("DELETE", `/${book}/entries/${id}`),
  };
}

/** `personas` gives the descriptors by key, and changes one. */
export function sillyTavernLorebooks(user, personas) {
  const folder = join(user, "worlds");
  const path = (book) => join(folder, `${book}.json`);
  const read = (book) => JSON.parse(readFileSync(path(book), "utf8"));
  function change(book, edit) {
    const world = existsSync(path(book)) ? read(book) : { entries: {} };
    edit(world.entries);
    writeFileSync(path(book), JSON.stringify(world, null, 4));
    return book;
  }
  mkdirSync(folder, { recursive: true });
  return {
    list: async () =>
      readdirSync(folder).map((file) => ({ key: basename(file, ".json"), name: basename(file, ".json") })),
    attachedTo: async (persona) => [(await personas.descriptor(persona))?.lorebook || []].flat(),
    entries: async (book) =>
      Object.values(read(book).entries).map((row) => ({
        ...row,
        id: row.uid,
        title: row.comment,
        keys: row.key,
      })),
    add: (name) => change(name, () => {}),
    attach: (lorebook, persona) => personas.edit(persona, { lorebook }),
    detach: (_book, persona) => personas.edit(persona, { lorebook: "" }),
    remove: (book) => rmSync(path(book)),
    addEntry: (book, { title, keys, content }) =>
      change(book, (entries) => {
        // SillyTavern gives out the lowest free number, a deleted entry's too.
        let uid = 0;
        while (uid in entries) uid++;
        entries[uid] = { uid, comment: title, key: keys, content, displayIndex: Object.keys(entries).length };
      }),
    editEntry: (book, id, values) => change(book, (entries) => Object.assign(entries[id], values)),
    removeEntry: (book, id) => change(book, (entries) => delete entries[id]),
  };
}
