/** An app that is connected at a new address or folder takes over the links of the old one. */
import { noop, uniq } from "es-toolkit";
import { asUnlinked, type Link, liveLinks } from "../../../shared/persona/link.ts";
import { mapFiles } from "../../files/durable-files.ts";
import { MARK } from "../../library/catalogue/marks.ts";
import type { Library } from "../../library/library.ts";
import type { Listed } from "../adapter.ts";
import { type Pair, pairsOf, type Run } from "./run.ts";

function isLeftBehind({ adapter, connections }: Run, link: Link, { key }: Listed): boolean {
  const isDisconnected = link.connection !== undefined && !connections.has(link.connection);
  return isDisconnected && link.platform === adapter.id && link.key === key;
}

/** A server's keys are random, so the key alone is proof, however much was edited since. A file's name may not be. */
export function isMovedCopy(run: Run, link: Link, copy: Listed): boolean {
  return isLeftBehind(run, link, copy) && (run.adapter.reachedBy === "address" || !copy.row.isIdWeak);
}

/** By the key of each of these copies that was linked at a place that is no longer connected. */
export async function movedAmong(run: Run, copies: Listed[]): Promise<Map<string, Pair>> {
  const { library, adapter } = run;
  const byKey = new Map(copies.map((copy) => [copy.key, copy]));
  const wanted = new Set(copies.map(({ row }) => MARK.identity(`${adapter.id}:${row.sourceId}`)));
  const marked = (await library.catalogue.marks()).filter(({ marks }) =>
    marks.some((mark) => wanted.has(mark)),
  );
  const moved = new Map<string, Pair>();
  for (const record of await mapFiles(marked, ({ id }) => library.get(id).catch(noop)))
    for (const link of record ? liveLinks(record) : []) {
      const copy = byKey.get(link.key);
      if (record && copy && isMovedCopy(run, link, copy)) moved.set(copy.key, { record, link });
    }
  return moved;
}

export function withoutLeftBehind(run: Run, copy: Listed, links: Link[] = []): Link[] {
  return links.flatMap((link) => (isLeftBehind(run, link, copy) ? asUnlinked([link]) : link));
}

/** For a connection that ends after its server was connected at another address: those links have their heirs. */
export async function dropSuperseded(library: Library, connection: string): Promise<void> {
  const isSuperseded = ({ record, link }: Pair): boolean =>
    link.connection === connection &&
    link.state !== "pending" &&
    liveLinks(record).some(
      (heir) =>
        heir.connection &&
        heir.connection !== connection &&
        heir.platform === link.platform &&
        heir.key === link.key,
    );
  const ids = (await pairsOf(library, connection)).filter(isSuperseded).map(({ record }) => record.id);
  if (!ids.length) return;
  await library.update(uniq(ids), (record) => ({
    ...record,
    links: record.links?.flatMap((link) => (isSuperseded({ record, link }) ? asUnlinked([link]) : link)),
  }));
}
