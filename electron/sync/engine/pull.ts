/** Brings in and links every persona of an app, matching those that the library has. It writes nothing there. */

import { randomUUID } from "node:crypto";
import { noop } from "es-toolkit";
import { foundPersona } from "../../../codecs/read/found.ts";
import { liveLinks } from "../../../shared/persona/link.ts";
import type { SyncResult } from "../../../shared/sync/connection.ts";
import { Company, Recogniser } from "../../import/recognise.ts";
import { importedLink, withLink } from "../links.ts";
import { isAt } from "../resemblance.ts";
import { movedAmong, withoutLeftBehind } from "./moved-app.ts";
import { lentBy, linkTo } from "./pair-up.ts";
import { connected, foundIn, pairsOf, placeOf, putBlobs, type Run } from "./run.ts";
import { syncConnection, unlinkedAmong } from "./sync-connection.ts";

export async function pull(given: Run): Promise<SyncResult[]> {
  const run = { ...given, onlyReceives: true };
  const { library, connection } = run;
  const place = placeOf(connection);
  const listed = await run.session.list();
  // Personas that are waiting for a copy get first pick.
  const first = await syncConnection(run, listed);
  const recogniser = new Recogniser(async (id) => (await library.get(id).catch(noop)) ?? undefined);
  for (const marked of await library.catalogue.marks()) recogniser.learn(marked);
  const pairs = await pairsOf(library, connection.id);
  const company = new Company(
    listed.map(({ file, row }) => foundPersona(file, row, noop)),
    place,
  );
  const unlinked = await unlinkedAmong(run, listed, pairs);
  const moved = await movedAmong(run, unlinked);
  for (const { record } of [...pairs, ...moved.values()]) company.take(record.id);

  const added = new Set<string | null>();
  for (const copy of unlinked) {
    if (run.signal?.aborted) break;
    const found = await foundIn(run, copy);
    const match = moved.get(copy.key) ?? (await recogniser.match(found, company));
    const isConnected =
      match &&
      !moved.has(copy.key) &&
      liveLinks(match.record).some(
        (link) => link.connection === connection.id && link.variant === match.link?.variant,
      );
    if (match && !isConnected) {
      const from = match.link?.unlinked ? undefined : match.link;
      const own = {
        id: from && isAt(from, place) ? from.id : randomUUID(),
        variant: from?.variant,
        agreedAt: new Date().toISOString(),
      };
      const link = linkTo(run, copy, found, own, from && lentBy(run, from));
      await library.update([match.record.id], (record) => ({
        ...record,
        links: withLink(withoutLeftBehind(run, copy, record.links), link),
      }));
    } else {
      const link = connected(run, importedLink(found, { theirs: found.draft }, place), copy);
      await putBlobs(library, found, link);
      for (const id of await library.add([{ ...found.draft, ...found.filing, links: [link] }])) {
        added.add(id);
        run.recorder?.added(id, link.id);
      }
    }
  }
  const wasReceived = ({ id, link }: SyncResult): boolean =>
    added.has(id) || first.some((each) => each.link === link && each.outcome === "received");
  return (await syncConnection(run, listed)).map((result) => ({
    ...result,
    ...(result.outcome === "same" && wasReceived(result) && { outcome: "received" as const }),
    ...(added.has(result.id) && { isAdded: true as const }),
  }));
}
