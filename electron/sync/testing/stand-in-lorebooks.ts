/** The stand-ins' lorebook routes. */
import { randomUUID } from "node:crypto";
import { pick, shuffle, sortBy } from "es-toolkit";
import { Hono } from "hono";

const all = (value, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, value]));
const known = (values, blank) => pick(values, Object.keys(blank));

const LUMIVERSE_ENTRY = {
  ...all([], "key keysecondary"),
  ...all("", "content comment group_name"),
  ...all(0, "position selective_logic sticky cooldown delay"),
  ...all(100, "order_value group_weight probability"),
  ...all(null, "role scan_depth automation_id outlet_name wi_marker wi_marker_side"),
  ...all(false, "selective constant disabled group_override case_sensitive match_whole_words use_regex"),
  ...all(false, "prevent_recursion exclude_recursion delay_until_recursion vectorized"),
  ...{ depth: 4, priority: 10, use_probability: true, extensions: {} },
};

/** A given `uid` is ignored, times are whole seconds, and entries of one order come in any. */
export function lumiverseEntries(books, push) {
  const rows = new Map();
  const store = async (context, row, status) => {
    rows.set(row.id, { ...row, ...known(await context.req.json(), LUMIVERSE_ENTRY) });
    push();
    return context.json(rows.get(row.id), status);
  };
  const one = (answer) => (context) =>
    rows.has(context.req.param("id"))
      ? answer(context, rows.get(context.req.param("id")))
      : context.notFound();
  return new Hono()
    .use("/:book/*", (context, next) => (books.has(context.req.param("book")) ? next() : context.notFound()))
    .get("/:book/entries", (context) => {
      const own = [...rows.values()].filter((row) => row.world_book_id === context.req.param("book"));
      const offset = Number(context.req.query("offset") ?? 0);
      const page = own.slice(offset, offset + Number(context.req.query("limit") ?? 50));
      return context.json({ data: sortBy(shuffle(page), ["order_value"]), total: own.length });
    })
    .post("/:book/entries", (context) => {
      const ids = { id: randomUUID(), uid: randomUUID(), world_book_id: context.req.param("book") };
      return store(context, { ...ids, ...LUMIVERSE_ENTRY, created_at: Math.floor(Date.now() / 1000) }, 201);
    })
    .put(
      "/:book/entries/:id",
      one((context, row) => store(context, row, 200)),
    )
    .delete(
      "/:book/entries/:id",
      one((context, { id }) => context.json({ success: rows.delete(id) })),
    );
}

const MARINARA_BOOK = {
  ...{ name: "", description: "", category: "uncategorized", enabled: true, tags: [], personaId: null },
  ...{ scanDepth: 2, tokenBudget: 2048, recursiveScanning: false, maxRecursionDepth: 3 },
};
const MARINARA_ENTRY = {
  ...all("", "name content description group tag"),
  ...all([], "keys secondaryKeys"),
  ...all(false, "constant selective matchWholeWords caseSensitive useRegex preventRecursion locked"),
  ...all(null, "probability scanDepth sticky cooldown delay groupWeight folderId"),
  ...{ enabled: true, selectiveLogic: "and", position: 0, depth: 4, order: 100, role: "system" },
};

/** Input is validated, a lorebook that is gone has no entries, and an entry does not move its lorebook's time. */
export function marinaraLorebooks() {
  const [books, entries] = [new Map(), new Map()];
  const isValid = ({ name, position = 0, selectiveLogic = "and" }) =>
    name?.length > 0 && name.length <= 200 && position <= 2 && typeof selectiveLogic === "string";
  const made = (blank, values, own) => ({
    ...{ id: randomUUID().slice(0, 21), ...own, ...blank, ...known(values, blank) },
    createdAt: new Date().toISOString(),
  });
  const store = (context, table, rows, answer = rows[0]) => {
    if (!rows.every(isValid)) return context.json({ error: "Validation Error" }, 400);
    for (const row of rows) table.set(row.id, row);
    return context.json(answer);
  };
  const app = new Hono()
    .get("/", (context) => context.json([...books.values()]))
    .post("/", async (context) => store(context, books, [made(MARINARA_BOOK, await context.req.json())]))
    .get("/:book/entries", (context) => {
      const book = context.req.param("book");
      return context.json(
        [...entries.values()].filter(({ lorebookId }) => books.has(book) && lorebookId === book),
      );
    })
    .post("/:book/entries/bulk", async (context) => {
      const own = { lorebookId: context.req.param("book") };
      const rows = (await context.req.json()).entries.map((values) => made(MARINARA_ENTRY, values, own));
      return store(context, entries, rows, rows);
    });
  for (const [path, table, blank] of [
    ["/:id", books, MARINARA_BOOK],
    ["/:book/entries/:id", entries, MARINARA_ENTRY],
  ]) {
    const one = (answer) => (context) =>
      table.has(context.req.param("id"))
        ? answer(context, table.get(context.req.param("id")))
        : context.notFound();
    app.get(
      path,
      one((context, row) => context.json(row)),
    );
    app.patch(
      path,
      one(async (context, row) =>
        store(context, table, [{ ...row, ...known(await context.req.json(), blank) }]),
      ),
    );
    app.delete(path, (context) => context.body(table.delete(context.req.param("id")) && null, 204));
  }
  return app;
}
