import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { app } from "electron";
import { safeStem } from "../../../codecs/common/file-names.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { modelCalls } from "../../../shared/ipc/models.ts";
import type { ModelUse } from "../../../shared/llm/providers.ts";
import { writeDurably } from "../../files/durable-files.ts";
import { hashOf } from "../../library/blobs.ts";
import { type BoardMaterial, boardMaterial } from "../../llm/board-material.ts";
import { chatReply } from "../../llm/chat.ts";
import { checkConnection } from "../../llm/check-connection.ts";
import { type Connection, connect } from "../../llm/connection.ts";
import { Descriptions } from "../../llm/descriptions.ts";
import { drawPersona } from "../../llm/draw.ts";
import { KeyStore } from "../../llm/key-store.ts";
import { readSetup, requireChoice, saveChoice } from "../../llm/model-settings.ts";
import { boardsOf } from "../board-service.ts";
import type { ShellContext } from "../context.ts";
import { systemKeyring } from "../keyring.ts";

export function modelHandlers(context: ShellContext): Handlers<typeof modelCalls> {
  const { home, library, imaging, dialogs, emit } = context;
  const { env } = process;
  const boards = boardsOf(context);
  const descriptions = new Descriptions(home);
  const keys = new KeyStore(join(app.getPath("userData"), "api-keys.json"), systemKeyring);
  const jobs = new Map<string, AbortController>();
  const cached = (path: string): string => join(home, "cache", path);
  // The window forgets its drawings when it closes, so nothing could reach these again.
  context.onQuit(() => rm(cached("drawings"), { recursive: true, force: true }));

  async function connection(use: ModelUse): Promise<Connection> {
    const choice = await requireChoice(home, env, use);
    return connect(choice, env, await keys.get(choice));
  }

  async function boardOf(id: string): Promise<BoardMaterial> {
    return boardMaterial(boards, descriptions, (await library.get(id)).imagesDir);
  }

  function stoppable<Result>(job: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const stop = new AbortController();
    jobs.set(job, stop);
    return work(stop.signal).finally(() => jobs.delete(job));
  }

  return {
    "models.setup": () => readSetup(home, env),
    async "models.choose"({ use, choice, key }) {
      if (choice && key?.trim()) await keys.set(choice, key.trim());
      await saveChoice(home, use, choice);
    },
    "models.keySource": (server) => keys.sourceOf(server, env),
    "models.forgetKey": (server) => keys.forget(server),
    "models.test": async () => checkConnection(await connection("chat")),
    "models.stop": ({ job }) => jobs.get(job)?.abort(),

    "chat.reply": ({ job, id, draft, conversation, withBoard }) =>
      stoppable(job, async (signal) => {
        const board: BoardMaterial = withBoard ? await boardOf(id) : { pictures: [] };
        const input = { ...conversation, ...board, persona: draft };
        const onText = (text: string): void => emit("chat.text", { job, text });
        const reply = await chatReply(await connection("chat"), input, { signal, onText });
        return { ...reply, boardError: board.boardError };
      }),

    "description.read": async ({ id }) => descriptions.read((await boardOf(id)).pictures),
    "description.write": async ({ id }) =>
      descriptions.describe((await boardOf(id)).pictures, await connection("chat"), { again: true }),

    "drawing.create": ({ job, id, draft, prompt, personaReference }) =>
      stoppable(job, async (signal) => {
        const { imagesDir } = await library.get(id);
        const request = { persona: draft, imagesDir, prompt, personaReference };
        const { png, ...report } = await drawPersona(await connection("drawing"), request, {
          boards,
          imaging,
          signal,
        });
        const path = `drawings/${await hashOf(png)}.png`;
        await writeDurably(cached(path), png);
        return { path, ...report };
      }),
    "drawing.keep": async ({ path }) => library.blobs.put(await readFile(cached(path))),
    async "drawing.save"({ path, name }) {
      const filters = [{ name: "PNG", extensions: ["png"] }];
      const target = await dialogs.saveFile({ defaultPath: `${safeStem(name)}.png`, filters });
      if (target) await writeDurably(target, await readFile(cached(path)));
      return Boolean(target);
    },
  };
}
