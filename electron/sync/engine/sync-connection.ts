/** One pass over one connection. Each step stores its link before the next, so a pass can be cut off anywhere. */

import { randomUUID } from "node:crypto";
import { omit, uniq } from "es-toolkit";
import { displayName } from "../../../shared/library/wording.ts";
import { asUnlinked, hasLostVariant, type Link, liveLinks } from "../../../shared/persona/link.ts";
import { hasCode, messageOf } from "../../../shared/studio-error.ts";
import type { SyncOutcome, SyncResult } from "../../../shared/sync/connection.ts";
import type { Listed } from "../adapter.ts";
import { withLink } from "../links.ts";
import { type Exchanged, LoreRun } from "./lore/lore-run.ts";
import { syncLore } from "./lore/sync-lore.ts";
import { withoutLeftBehind } from "./moved-app.ts";
import { adopt, create } from "./pair-up.ts";
import { type Pair, pairsOf, type Run, TRIES } from "./run.ts";
import { send } from "./send.ts";
import { hasChosenAnew, offerChoices, receiveInTurns } from "./turns.ts";

type Pass = Run & { lore: LoreRun };
type Outcome = Pick<SyncResult, "outcome"> &
  Partial<Pick<SyncResult, "conflicts" | "notes" | "isWaiting" | "lorebooks" | "hasLostVariant">>;

/** These end the pass: the next persona would fail the same way, and repeated 401s get an address locked out. */
const isFatal = (error: unknown): boolean =>
  hasCode(
    error,
    "signed-out",
    "unreachable",
    "timeout",
    "rate-limited",
    "forbidden",
    "redirected",
    "read-only",
  );

export function combined(received: boolean, sent: boolean): SyncOutcome {
  return received ? (sent ? "merged" : "received") : sent ? "sent" : "same";
}

async function withLinks(
  run: Run,
  { record }: Pair,
  link: Link,
  change: (links: Link[]) => Link[],
): Promise<Pair> {
  const changed = <Holder extends Pair["record"]>(holder: Holder): Holder => ({
    ...holder,
    links: withLink(change(holder.links ?? []), link),
  });
  if (run.isDryRun) return { record: changed(record), link };
  await run.library.update([record.id], changed);
  return { record: await run.library.get(record.id), link };
}

/** The old link stays for its escrow. The new one has a new mark, so the deleted copy is never taken for it. */
function startAnew(run: Run, pair: Pair): Promise<Pair> {
  const { platform, format, variant, connection, place } = pair.link;
  const blank = {
    base: { body: { name: "", content: "" } },
    key: "",
    fingerprint: "",
    state: "pending",
  } as const;
  const link = {
    ...blank,
    id: randomUUID(),
    platform,
    format,
    variant,
    connection,
    place,
    agreedAt: new Date().toISOString(),
  };
  return withLinks(run, pair, link, (links) =>
    links.flatMap((each) => (each.id === pair.link.id ? asUnlinked([each]) : each)),
  );
}

/** A copy's lorebooks count as a part of it. */
async function withLore(
  run: Pass,
  pair: Pair,
  copy: Listed,
  own: Exchanged,
  mayRemake: boolean,
): Promise<Outcome> {
  const lore = await syncLore(run.lore, pair, copy, { mayRemake, isWaiting: own.isWaiting }).catch(
    (error: unknown): Exchanged[] => {
      if (hasCode(error, "waiting")) return [{ isWaiting: true, notes: [messageOf(error)] }];
      throw error;
    },
  );
  const all = [own, ...lore];
  const any = (flag: keyof Exchanged): boolean => all.some((each) => each[flag]);
  const held = all.filter(({ isHeld }) => isHeld);
  const trouble = held.length ? "conflict" : any("isMissing") && "missing";
  const telling = held.length ? held : all;
  return {
    outcome: trouble || combined(any("hasReceived"), any("hasSent")),
    conflicts: telling.flatMap(({ conflicts = [] }) => conflicts),
    ...(trouble && { lorebooks: uniq(telling.flatMap(({ lorebooks = [] }) => lorebooks)).sort() }),
    notes: uniq(all.flatMap(({ notes = [] }) => notes)),
    ...(any("isWaiting") && { isWaiting: true }),
  };
}

async function exchange(run: Pass, pair: Pair, copy: Listed, mayRemake = false): Promise<Outcome> {
  let hasReceived = false;
  for (let tries = 1, now: Listed | undefined = copy; ; tries++) {
    if (!now) return { outcome: "missing" };
    try {
      const received = await receiveInTurns(run, pair, now);
      if (received.isHeld) return { outcome: "conflict", conflicts: received.conflicts };
      hasReceived ||= received.hasChanged;
      if (received.hasChanged) run.recorder?.received(pair, received.record);
      const { hasChanged, ...rest } = await send(run, received, now);
      if (hasChanged) await run.recorder?.sent(received);
      const own = { hasReceived, hasSent: hasChanged, conflicts: received.conflicts, ...rest };
      const outcome = await withLore(run, received, now, own, mayRemake);
      await offerChoices(run, received, now);
      return outcome;
    } catch (error) {
      if (!hasCode(error, "changed") || tries === TRIES) throw error;
      const record = await run.library.get(pair.record.id);
      const link = liveLinks(record).find(({ id }) => id === pair.link.id);
      if (!link) return { outcome: "same" };
      if (hasLostVariant(record, link)) return { outcome: "missing", hasLostVariant: true };
      [pair, now] = [{ record, link }, await run.session.read(copy.key)];
    }
  }
}

async function syncPair(
  run: Pass,
  given: Pair,
  copies: Map<string, Listed>,
  free: Set<Listed>,
): Promise<Outcome> {
  let pair = given;
  const known = copies.get(pair.link.key);
  if (hasLostVariant(pair.record, pair.link)) {
    if (!known || !hasChosenAnew(pair, known)) return { outcome: "missing", hasLostVariant: true };
    pair = await withLinks(run, pair, omit(pair.link, ["variant"]), (links) => links);
  }
  if (pair.link.state !== "pending") {
    if (known && pair.link.wantsCopy)
      pair = await withLinks(run, pair, omit(pair.link, ["wantsCopy"]), (links) => links);
    if (known) return exchange(run, pair, known, given.link.wantsCopy);
    if (!pair.link.wantsCopy || run.onlyReceives) return { outcome: "missing" };
    pair = await startAnew(run, pair);
  }
  const adopted = adopt(run, pair, [...free]);
  if (!adopted && (run.isDryRun || run.onlyReceives)) return { outcome: run.onlyReceives ? "same" : "sent" };
  const { copy, link, replaces } = adopted ?? (await create(run, pair));
  free.delete(copy);
  if (!adopted) run.recorder?.made(pair);
  const result = await exchange(
    run,
    await withLinks(run, pair, link, (links) =>
      withoutLeftBehind(run, copy, links).filter(({ id }) => id !== replaces),
    ),
    copy,
  );
  return !adopted && result.outcome === "same" && !result.isWaiting ? { ...result, outcome: "sent" } : result;
}

/** The app's personas that are nobody's copy. One whose persona is in the trash is still that persona's. */
export async function unlinkedAmong(
  { library, connection }: Run,
  listed: Listed[],
  pairs: Pair[],
): Promise<Listed[]> {
  const taken = new Set(
    [...pairs, ...(await pairsOf(library, connection.id, ["trash"]))].map(({ link }) => link.key),
  );
  return listed.filter(({ key }) => !taken.has(key));
}

export async function syncConnection(run: Run, given?: Listed[]): Promise<SyncResult[]> {
  const pairs = await pairsOf(run.library, run.connection.id);
  const results: SyncResult[] = [];
  let fatal: unknown;
  const listed = given ?? (await run.session.list());
  const copies = new Map(listed.map((copy) => [copy.key, copy]));
  const isPairing = pairs.some(({ link }) => link.state === "pending" || link.wantsCopy);
  const free = new Set(isPairing ? await unlinkedAmong(run, listed, pairs) : []);
  const pass = { ...run, lore: new LoreRun(run) };
  const base = { connection: run.connection.id, conflicts: [], notes: [] };

  for (const pair of pairs) {
    if (run.signal?.aborted) break;
    const { record, link } = pair;
    if (run.skips?.(record.id, link.id)) continue;
    const outcome = await (fatal ? Promise.reject(fatal) : syncPair(pass, pair, copies, free)).catch(
      async (error: unknown): Promise<Outcome> => {
        if (hasCode(error, "waiting")) return { outcome: "same", isWaiting: true, notes: [messageOf(error)] };
        if (!fatal && isFatal(error)) await run.onFailure(error);
        if (isFatal(error)) fatal = error;
        return { outcome: "failed", notes: [messageOf(error)] };
      },
    );
    results.push({ ...base, id: record.id, link: link.id, name: displayName(record.body.name), ...outcome });
  }
  return results;
}
