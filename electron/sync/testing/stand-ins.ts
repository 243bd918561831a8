/** Stand-ins for Lumiverse 1.1.0 and Marinara 1.5.8 that keep their recorded behaviour, traps included. */

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { serve } from "@hono/node-server";
import { omit, pick } from "es-toolkit";
import { Hono } from "hono";
import { WebSocketServer } from "ws";
import { lumiverseEntries, marinaraLorebooks } from "./stand-in-lorebooks.ts";

/** `faults.before` and `faults.after` may throw, which cuts the connection before or after a request takes effect. */
async function started(routes) {
  const standIn = { requests: [], faults: {} };
  const app = new Hono().use(async (context, next) => {
    const request = `${context.req.method} ${context.req.path}`;
    const isOurs = !context.req.header("x-test-user");
    if (isOurs) standIn.requests.push(request);
    try {
      if (isOurs) await standIn.faults.before?.(request);
      await next();
      if (isOurs) await standIn.faults.after?.(request);
    } catch {
      context.env.incoming.socket.destroy();
      return context.body(null);
    }
  });
  const server = serve({ fetch: app.route("/", routes).fetch, port: 0, hostname: "127.0.0.1" });
  await once(server, "listening");
  return Object.assign(standIn, {
    server,
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}

export const ACCOUNT = { user: "wren", password: "correct horse" };
const TEXTS = [
  "title",
  "description",
  "folder",
  "subjective_pronoun",
  "objective_pronoun",
  "possessive_pronoun",
];

export async function lumiverseStandIn() {
  const [tables, images, tokens] = [
    { personas: new Map(), "global-addons": new Map(), "world-books": new Map() },
    new Map(),
    new Set(),
  ];
  const blanks = {
    personas: {
      name: "",
      ...Object.fromEntries(TEXTS.map((key) => [key, ""])),
      metadata: {},
      attached_world_book_id: null,
      is_default: false,
      is_narrator: false,
    },
    "global-addons": { label: "", content: "", sort_order: 0, metadata: {} },
    "world-books": { name: "", description: "", folder: "", metadata: {} },
  };
  const seconds = () => Math.floor(Date.now() / 1000);
  const notFound = (context) => context.json({ error: "Not found" }, 404);
  const sockets = new WebSocketServer({ noServer: true });
  const push = (table) =>
    sockets.clients.forEach(
      (socket) =>
        void socket.send(
          JSON.stringify({ event: `${table.slice(0, -1).replace("-", "_").toUpperCase()}_CHANGED` }),
        ),
    );
  let signIns = 0;

  const app = new Hono().notFound(notFound);
  app.get("/api/v1/runtime-config", (context) => context.json({ safeThemeMode: false }));
  app.post("/api/auth/sign-in/username", async (context) => {
    const { username, password } = await context.req.json();
    if (++signIns > 8)
      return context.json({ error: "Too many", retryAfterSeconds: 300 }, 429, { "retry-after": "300" });
    if (username.toLowerCase() !== ACCOUNT.user || password !== ACCOUNT.password)
      return context.json({ code: "INVALID_USERNAME_OR_PASSWORD" }, 401);
    const token = randomUUID();
    tokens.add(token);
    return context.json({ token });
  });
  const tokenIn = (context) => context.req.header("authorization")?.slice("Bearer ".length);
  app.post("/api/auth/sign-out", (context) => context.json({ success: tokens.delete(tokenIn(context)) }));
  app.use("/api/v1/*", async (context, next) => {
    if (context.req.header("origin")) return context.json({ error: "Forbidden" }, 403);
    return tokens.has(tokenIn(context)) ? next() : context.json({ error: "Unauthorized" }, 401);
  });
  app.get("/api/v1/system/info", (context) => context.json({ backend: { version: "1.1.0" } }));
  app.post("/api/v1/ws-ticket", (context) => context.json({ ticket: randomUUID() }));
  app.get("/api/v1/images/:id", (context) =>
    images.has(context.req.param("id"))
      ? context.body(images.get(context.req.param("id")))
      : notFound(context),
  );
  app.post("/api/v1/personas/:id/avatar", async (context) => {
    const record = tables.personas.get(context.req.param("id"));
    if (!record) return notFound(context);
    const { avatar, original_avatar: whole } = await context.req.parseBody();
    const [image_id, crop] = [randomUUID(), randomUUID()];
    images.set(image_id, Buffer.from(await (whole ?? avatar).arrayBuffer()));
    const metadata = {
      ...omit(record.metadata ?? {}, ["avatar_crop_image_id"]),
      ...(whole && { avatar_crop_image_id: crop }),
    };
    return context.json(Object.assign(record, { image_id, avatar_path: `${image_id}.png`, metadata }));
  });
  for (const [table, rows] of Object.entries(tables)) {
    const store = async (context, record, status) => {
      const values = pick(await context.req.json(), Object.keys(blanks[table]));
      const book = values.attached_world_book_id;
      if ((book && !tables["world-books"].has(book)) || TEXTS.some((key) => values[key] === null))
        return context.json({ error: "Internal server error" }, 500);
      rows.set(record.id, Object.assign(record, values, { updated_at: seconds() }));
      push(table);
      return context.json(record, status);
    };
    const one = (answer) => (context) =>
      rows.has(context.req.param("id"))
        ? answer(context, rows.get(context.req.param("id")))
        : notFound(context);
    const fixed = table === "personas" ? { image_id: null, avatar_path: null } : {};
    app.get(`/api/v1/${table}`, (context) => {
      const [limit, offset] = [
        Math.min(Number(context.req.query("limit") ?? 50), 1000),
        Number(context.req.query("offset") ?? 0),
      ];
      return context.json({
        data: [...rows.values()].slice(offset, offset + limit),
        total: rows.size,
        limit,
        offset,
      });
    });
    app.post(`/api/v1/${table}`, (context) =>
      store(context, { id: randomUUID(), ...blanks[table], ...fixed, created_at: seconds() }, 201),
    );
    app.get(
      `/api/v1/${table}/:id`,
      one((context, record) => context.json(record)),
    );
    app.put(
      `/api/v1/${table}/:id`,
      one((context, record) => store(context, record, 200)),
    );
    app.delete(
      `/api/v1/${table}/:id`,
      one((context, { id }) => {
        for (const persona of tables.personas.values())
          if (persona.attached_world_book_id === id) persona.attached_world_book_id = null;
        return context.json({ success: rows.delete(id) });
      }),
    );
  }
  app.route(
    "/api/v1/world-books",
    lumiverseEntries(tables["world-books"], () => push("world-books")),
  );
  const standIn = await started(app);
  standIn.server.on("upgrade", (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, () => {}),
  );
  return Object.assign(standIn, { tokens, sockets });
}

/** `lacks` names the keys that a later build no longer has. */
export async function marinaraStandIn({ lacks = [] } = {}) {
  const [rows, files] = [new Map(), new Map()];
  const texts = [
    "comment",
    "description",
    "personality",
    "scenario",
    "backstory",
    "appearance",
    "nameColor",
    "dialogueColor",
    "boxColor",
    "personaStats",
  ];
  const blank = omit(
    { name: null, ...Object.fromEntries(texts.map((key) => [key, ""])), tags: "[]", altDescriptions: "[]" },
    lacks,
  );
  const at = "/api/characters/personas";
  const change = async (context, values) => {
    const record = rows.get(context.req.param("id"));
    return context.json(
      record
        ? Object.assign(record, values(await context.req.json()), { updatedAt: new Date().toISOString() })
        : null,
    );
  };
  const app = new Hono().notFound((context) => context.json({ error: "Not Found", statusCode: 404 }, 404));
  app.get("/api/health", (context) =>
    context.json({ status: "ok", version: lacks.length ? "2.0.0" : "1.5.8" }),
  );
  app.get(`${at}/list`, (context) => context.json([...rows.values()]));
  app.get(`${at}/:id`, (context) =>
    rows.has(context.req.param("id"))
      ? context.json(rows.get(context.req.param("id")))
      : context.json({ error: "Persona not found" }, 404),
  );
  app.post(at, async (context) => {
    const { createdAt = new Date().toISOString(), ...values } = await context.req.json();
    const record = {
      id: randomUUID().slice(0, 21),
      ...blank,
      ...pick(values, Object.keys(blank)),
      avatarPath: null,
      isActive: "false",
      createdAt,
      updatedAt: createdAt,
    };
    rows.set(record.id, record);
    return context.json(record);
  });
  app.patch(`${at}/:id`, (context) =>
    change(context, (values) => pick(values, [...Object.keys(blank), "avatarPath"])),
  );
  app.delete(`${at}/:id`, (context) => context.body(rows.delete(context.req.param("id")) && null, 204));
  app.post(`${at}/:id/avatar`, (context) =>
    change(context, ({ avatar }) => {
      const avatarPath = `/api/avatars/file/persona-${randomUUID()}.png`;
      files.set(avatarPath, Buffer.from(avatar.split(",").at(-1), "base64"));
      return { avatarPath };
    }),
  );
  app.get("/api/avatars/file/*", (context) =>
    files.has(context.req.path) ? context.body(files.get(context.req.path)) : context.notFound(),
  );
  app.route("/api/lorebooks", marinaraLorebooks());
  return Object.assign(await started(app), { rows });
}
