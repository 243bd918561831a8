/** Takes what the studio has left for this user's tabs. */
import type { z } from "zod";
import { isGenerating, putOff } from "./generation.ts";
import { context, personas, script, settings, state, worldInfoCache } from "./host.ts";
import { isOvertaken, ownEdits } from "./own-edits.ts";
import { redrawPersonaList } from "./persona-list.ts";
import {
  type Delivery,
  delivery,
  INDEX_FILE,
  MAILBOX,
  type MailIndex,
  mailIndex,
} from "./protocol/messages.ts";
import { canTake, receiptFor, receiptOf, valuesOf } from "./protocol/personas.ts";
import { setValues } from "./set-values.ts";

const TIMEOUT_MS = 5000;

let index: MailIndex | undefined;
let indexTag: string | null = null;
/** By key. One that cannot be taken now is looked at again, since the edit in its way may be undone. */
const untaken = new Map<string, Delivery>();

function request(file: string, method = "GET"): Promise<Response> {
  return fetch(`/${MAILBOX}/${file}`, { method, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
}

async function parsed<Schema extends z.ZodType>(
  response: Response,
  schema: Schema,
): Promise<z.infer<Schema> | undefined> {
  if (response.status >= 500) throw new Error(`SillyTavern answered ${response.status}.`);
  return response.ok ? schema.safeParse(await response.json().catch(() => undefined)).data : undefined;
}

const changedIn = (now: Record<string, string>, before: Record<string, string> = {}): string[] =>
  Object.keys(now).filter((key) => now[key] !== before[key]);

async function showNewPicture(key: string): Promise<void> {
  const paths = [personas.getUserAvatar(key), context.getThumbnailUrl("persona", key)];
  await Promise.all(paths.map((path) => fetch(path, { cache: "reload" })));
  const urls = paths.map((path) => new URL(path, document.baseURI).href);
  for (const image of document.images) {
    const url = urls.find((each) => image.src === each || image.src.startsWith(`${each}&`));
    if (url) image.src = `${url}${url.includes("?") ? "&" : "?"}t=${Date.now()}`;
  }
}

async function reloadBooks(names: string[]): Promise<void> {
  if (!names.length) return;
  for (const name of names) worldInfoCache.delete(name);
  await context.updateWorldInfoList();
  for (const name of names) context.reloadWorldInfoEditor(name);
}

/** Gives the keys whose pictures are new. A failure leaves the old index, so all of it is tried again. */
async function readIndex(): Promise<string[]> {
  const response = await request(INDEX_FILE);
  const next = await parsed(response, mailIndex);
  if (!next) untaken.clear();
  for (const [key, { id, file }] of Object.entries(next?.personas ?? {})) {
    if (id === index?.personas[key]?.id) continue;
    const found =
      id === receiptOf(settings(), key)?.id ? undefined : await parsed(await request(file), delivery);
    if (found) untaken.set(key, found);
    else untaken.delete(key);
  }
  await reloadBooks(changedIn(next?.books ?? {}, index?.books));
  // A page that has just loaded has the pictures as they are.
  const pictures = index ? changedIn(next?.pictures ?? {}, index.pictures) : [];
  [index, indexTag] = [next, response.headers.get("etag")];
  return pictures;
}

function takeDeliveries(): { hasTaken: boolean; hasChanged: boolean } {
  const result = { hasTaken: false, hasChanged: false };
  putOff.delete(untaken);
  for (const [key, found] of untaken) {
    if (key === settings().inUse && isGenerating()) {
      putOff.add(untaken);
      continue;
    }
    const now = valuesOf(settings(), key, found.isNew);
    if (!canTake(found, now, receiptOf(settings(), key)) || isOvertaken(key, found, now)) continue;
    ownEdits.delete(key);
    if (setValues(key, found.values)) result.hasChanged = true;
    state.receipts[key] = receiptFor(found);
    untaken.delete(key);
    result.hasTaken = true;
  }
  return result;
}

async function collect(): Promise<boolean> {
  const isFirst = !index;
  const tag = (await request(INDEX_FILE, "HEAD")).headers.get("etag");
  const pictures = !tag || tag !== indexTag ? await readIndex() : [];
  const { hasTaken, hasChanged } = takeDeliveries();
  const isNewBuild = isFirst && index !== undefined && state.build !== index.build;
  if (isNewBuild) state.build = index?.build;
  if (hasTaken || isNewBuild) await script.saveSettings();
  if (hasChanged || pictures.length) await redrawPersonaList();
  for (const key of pictures) await showNewPicture(key);
  return hasTaken;
}

let queue = Promise.resolve(false);

/** Says whether anything was taken. A server that is off is simply asked again later. */
export function collectMail(): Promise<boolean> {
  queue = queue.then(collect).catch(() => false);
  return queue;
}

/** The receipt stays, without its text, so that a delivery does not bring the persona back. */
export function forgetDeleted({ avatarId }: { avatarId: string }): void {
  const last = receiptOf(settings(), avatarId);
  if (last) state.receipts[avatarId] = { id: last.id, given: {}, steps: [] };
}
