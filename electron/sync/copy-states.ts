import { existsSync } from "node:fs";
import { maxBy } from "es-toolkit";
import type { Target } from "../../codecs/codec.ts";
import { PLATFORMS } from "../../codecs/registry.ts";
import type { CopyState } from "../../shared/ipc/links.ts";
import { hasLostVariant, type Link, liveLinks } from "../../shared/persona/link.ts";
import type { PersonaRecord } from "../library/records.ts";
import { syncPrint } from "../library/sync-print.ts";
import { isBehind } from "./links.ts";

/** Each persona of an install is a copy. An app's files all stand for the one copy that the app was given last. */
export function copiesOf(record: PersonaRecord): Link[][] {
  const groups = new Map<string, Link[]>();
  for (const link of liveLinks(record)) {
    const key = link.place?.kind === "install" ? link.id : `${link.platform} ${link.variant}`;
    groups.set(key, [...(groups.get(key) ?? []), link]);
  }
  return [...groups.values()];
}

/** Several targets may write one format, and the file's ending tells them apart. */
function targetFor({ format, place }: Link, targets: readonly Target[]): Target | undefined {
  const path = place?.path.toLowerCase() ?? "";
  const fitting = targets.filter(({ id, ownFormats = [], sameAs }) =>
    [id, ...ownFormats, sameAs?.format].includes(format),
  );
  return (
    fitting.find(({ sameAs }) => sameAs && path.endsWith(sameAs.extension)) ??
    fitting.find(({ picture, caution }) => path.endsWith(".json") && !picture && !caution) ??
    fitting[0] ??
    targets[0]
  );
}

export function copyStates(record: PersonaRecord): CopyState[] {
  return copiesOf(record).map((links) => {
    const link = maxBy(links, ({ agreedAt }) => Date.parse(agreedAt)) as Link;
    const { id, platform, place, escrow, agreedAt } = link;
    const { label = platform, targets = [] } = PLATFORMS.find((known) => known.id === platform) ?? {};
    const variant = record.variants?.find((each) => each.id === link.variant);
    return {
      ...{ link: id, platform, app: label, place, agreedAt },
      variant: variant && { id: variant.id, name: variant.name },
      hasLostVariant: hasLostVariant(record, link),
      connection: link.connection,
      isGone: place !== undefined && !link.connection && !existsSync(place.path),
      fileName: escrow?.fileName,
      hasComeIn: escrow !== undefined,
      isBehind: isBehind(record, link),
      isWaiting: link.connection !== undefined && link.synced !== syncPrint(record, link.variant),
      isPending: link.state === "pending",
      target: targetFor(link, targets)?.id,
    };
  });
}
