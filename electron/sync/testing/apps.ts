/**
 * Each app as its own user sees it, by its own API or files and with none of our adapters. With LUMIVERSE_URL (and
 * LUMIVERSE_USER, LUMIVERSE_PASSWORD) or MARINARA_URL, that is a real app, which must be one made for the test.
 */

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoize } from "es-toolkit";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../library/testing/scratch-library.ts";
import { sampleInstall } from "../apps/sillytavern/testing/sample-install.ts";
import { lumiverseLorebooks, marinaraLorebooks, sillyTavernLorebooks } from "./app-lorebooks.ts";
import { ACCOUNT, lumiverseStandIn, marinaraStandIn } from "./stand-ins.ts";

function caller(url, headers = {}) {
  return async (method, path, body) => {
    const isJson = body && !(body instanceof FormData);
    const response = await fetch(url + path, {
      method,
      headers: { "x-test-user": "1", ...headers, ...(isJson && { "content-type": "application/json" }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    return response.headers.get("content-type")?.includes("json")
      ? response.json()
      : Buffer.from(await response.arrayBuffer());
  };
}

async function serverFor(realUrl, start) {
  if (realUrl) return { url: realUrl };
  const standIn = await start();
  onTestFinished(() => standIn.close());
  return standIn;
}

/** A real Lumiverse allows few sign-ins. */
const tokenFor = memoize(async (json) => {
  const { url, user, password } = JSON.parse(json);
  return (await caller(url)("POST", "/api/auth/sign-in/username", { username: user, password })).token;
});

async function lumiverse() {
  const {
    LUMIVERSE_URL,
    LUMIVERSE_USER: user = ACCOUNT.user,
    LUMIVERSE_PASSWORD: password = ACCOUNT.password,
  } = process.env;
  const server = await serverFor(LUMIVERSE_URL, lumiverseStandIn);
  const token = await tokenFor(
    JSON.stringify({ url: server.url, user, password, run: LUMIVERSE_URL ?? randomUUID() }),
  );
  const call = caller(`${server.url}/api/v1`, { authorization: `Bearer ${token}` });
  const raw = async () => (await call("GET", "/personas?limit=1000")).data;
  return {
    ...{ server, call, raw, token, place: server.url, signIn: { user, password } },
    lorebooks: lumiverseLorebooks(call),
    list: async () =>
      (await raw()).map(({ id, name, description, image_id }) => ({
        key: id,
        name,
        description,
        picture: image_id,
      })),
    add: async (values) => (await call("POST", "/personas", values)).id,
    edit: (key, values) => call("PUT", `/personas/${key}`, values),
    remove: (key) => call("DELETE", `/personas/${key}`),
    setPicture(key, bytes) {
      const form = new FormData();
      form.set("avatar", new Blob([bytes], { type: "image/png" }), "a.png");
      return call("POST", `/personas/${key}/avatar`, form);
    },
  };
}

async function marinara(options) {
  const server = await serverFor(process.env.MARINARA_URL, () => marinaraStandIn(options));
  const call = caller(`${server.url}/api/characters/personas`);
  const raw = () => call("GET", "/list");
  return {
    ...{ server, call, raw, place: server.url },
    lorebooks: marinaraLorebooks(caller(`${server.url}/api/lorebooks`)),
    list: async () =>
      (await raw()).map(({ id, name, description, avatarPath }) => ({
        key: id,
        name,
        description,
        picture: avatarPath,
      })),
    add: async (values) => (await call("POST", "", values)).id,
    edit: (key, values) => call("PATCH", `/${key}`, values),
    remove: (key) => call("DELETE", `/${key}`),
    setPicture: (key, bytes) => call("POST", `/${key}/avatar`, { avatar: bytes.toString("base64") }),
  };
}

async function sillytavern() {
  if (process.env.SILLYTAVERN_BROWSER) return (await import("./real-sillytavern.ts")).realSillyTavern();
  const install = await sampleInstall(join(scratchFolder(), "SillyTavern"));
  const avatar = (key) => join(install.user, "User Avatars", key);
  function change(edit) {
    const settings = { ...install.settings(), user_avatar: "none.png" };
    edit(settings.power_user);
    writeFileSync(join(install.user, "settings.json"), JSON.stringify(settings, null, 4));
  }
  const edit = (key, { name, ...values }) =>
    change(({ personas, persona_descriptions }) => {
      personas[key] = name ?? personas[key];
      persona_descriptions[key] = { position: 0, ...persona_descriptions[key], ...values };
    });
  const pictureOf = (key) => (existsSync(avatar(key)) ? readFileSync(avatar(key), "base64") : null);
  return {
    ...{ install, place: install.root, edit },
    lorebooks: sillyTavernLorebooks(install.user, {
      edit,
      descriptor: (key) => install.settings().power_user.persona_descriptions[key],
    }),
    async list() {
      const { personas, persona_descriptions } = install.settings().power_user;
      return Object.entries(personas).map(([key, name]) => ({
        key,
        name,
        description: persona_descriptions[key].description,
        picture: pictureOf(key),
      }));
    },
    add(values) {
      const key = `${Date.now()}-${randomUUID()}.png`;
      edit(key, values);
      return key;
    },
    remove: (key) =>
      change(
        ({ personas, persona_descriptions }) => delete personas[key] && delete persona_descriptions[key],
      ),
    setPicture: (key, bytes) => writeFileSync(avatar(key), bytes),
  };
}

export const APP_IDS = ["sillytavern", "lumiverse", "marinara"];

/** An app with no personas. */
export async function emptyApp(id, options) {
  const app = await { sillytavern, lumiverse, marinara }[id](options);
  for (const { key } of await app.list()) await app.remove(key);
  for (const { key } of await app.lorebooks.list()) await app.lorebooks.remove(key);
  return { id, ...app, only: async () => (await app.list())[0] };
}
