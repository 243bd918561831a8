/** Makes and moves links. Each function gives a new link or list, for the caller to store. */

import { randomUUID } from "node:crypto";
import { isEqual, omit } from "es-toolkit";
import { pixelPrint, printIn } from "../../codecs/read/copy.ts";
import type { FoundCopy, FoundPersona } from "../../codecs/read/found.ts";
import { type CopyPlace, hasLostVariant, type Link } from "../../shared/persona/link.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { PersonaRecord } from "../library/records.ts";
import { syncPrint } from "../library/sync-print.ts";
import { asCopied, type Compared, withPortraitOf } from "./compare-copy.ts";

/** A stale tab is rarely more than a few changes old. */
const MOST_EARLIER = 10;

/** The link of a copy that holds `base` as of now. `previous` is the link that it had until now, if any. */
export function agreedLink(
  copy: FoundCopy,
  base: PersonaDraft,
  place: CopyPlace | undefined,
  previous?: Link,
): Link {
  const { platform, format, key, identity, fingerprint } = copy;
  const prints = previous ? [previous.fingerprint, ...(previous.earlier ?? [])] : [];
  const earlier = prints.filter((print) => print && print !== fingerprint).slice(0, MOST_EARLIER);
  const escrow = previous?.escrow && { imported: previous.base, ...previous.escrow };
  return {
    id: randomUUID(),
    ...(previous && omit(previous, ["sent", "synced", "state", "wantsCopy"])),
    ...{ platform, format, key, identity, place, escrow, base, fingerprint },
    earlier: earlier.length ? earlier : undefined,
    agreedAt: new Date().toISOString(),
  };
}

/** The parts of a link for a copy that we wrote from `draft` and read back. */
export function asWritten(
  { format, draft: back, portrait }: FoundCopy,
  draft: PersonaDraft,
): Pick<Link, "base" | "picture" | "sent"> {
  return {
    base: withPortraitOf(back, portrait && draft),
    picture: portrait && pixelPrint(portrait.bytes),
    sent: printIn(format, draft),
  };
}

/** The link of a copy that has come in, with its file as the escrow. */
export function importedLink(
  found: FoundPersona,
  { theirs, picture, variant }: Pick<Compared, "theirs" | "picture" | "variant">,
  place: CopyPlace | undefined,
  previous?: Link,
): Link {
  const link = agreedLink(found, theirs, place, previous);
  const { source, portrait, draft } = found;
  const isWhole = (portrait || !theirs.body.media?.portrait) && theirs.body.name === draft.body.name;
  const escrow = {
    blob: source.hash,
    fileName: source.name,
    imported: isWhole ? undefined : draft,
    keptAt: link.agreedAt,
  };
  return { ...link, variant, picture, escrow };
}

/** The list with this link in place of the one of its id, or at the end. */
export function withLink(links: Link[] = [], link: Link): Link[] {
  return links.some(({ id }) => id === link.id)
    ? links.map((each) => (each.id === link.id ? link : each))
    : [...links, link];
}

/** Whether the persona has something that this copy could hold and has not been given. */
export function isBehind(persona: PersonaRecord, link: Link): boolean {
  const { format, base, sent, picture, variant, state, synced } = link;
  if (state === "pending" || hasLostVariant(persona, link)) return true;
  if (synced && synced === syncPrint(persona, variant)) return false;
  const draft = asCopied(persona, variant);
  const pictureOf = ({ body, crop }: PersonaDraft): unknown[] => [body.media?.portrait?.ref, crop];
  const holdsPicture = picture !== undefined || base.body.media?.portrait !== undefined;
  if (holdsPicture && draft.body.media?.portrait && !isEqual(pictureOf(draft), pictureOf(base))) return true;
  return ![sent, printIn(format, base)].includes(printIn(format, draft));
}
