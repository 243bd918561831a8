/** Ties personas to their copies in an app, and makes those that are not there yet. */
import { randomUUID } from "node:crypto";
import { noop, omit } from "es-toolkit";
import type { FoundPersona } from "../../../codecs/read/found.ts";
import { foundPersona } from "../../../codecs/read/found.ts";
import { isSameText } from "../../../shared/merge/tokens.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { hasLostVariant, type Link, liveLinks } from "../../../shared/persona/link.ts";
import { isSameName } from "../../../shared/persona/named.ts";
import { BASE_NAME, findVariant, resolve } from "../../../shared/persona/variants.ts";
import type { Connection } from "../../../shared/sync/connection.ts";
import type { PersonaRecord } from "../../library/records.ts";
import type { Listed } from "../adapter.ts";
import { withLink } from "../links.ts";
import { closest, isAlike, isAt, isCopyOf, isNamesake } from "../resemblance.ts";
import { isMovedCopy } from "./moved-app.ts";
import { connected, type Pair, placeOf, type Run } from "./run.ts";
import { outgoingFor } from "./send.ts";

/**
 * Marks a persona to be kept in step there. A copy that has gone `missing` is then made again, and one whose variant
 * was deleted follows this one instead. With no variant named, any copy that it has there will do.
 */
export function withPendingLink(
  record: PersonaRecord,
  connection: Connection,
  typed: string | undefined,
  madeAt: Date,
): PersonaRecord | undefined {
  const variant =
    typed === undefined || isSameName(typed, BASE_NAME) ? undefined : findVariant(record, typed).id;
  const here = liveLinks(record).filter((link) => link.connection === connection.id);
  const lost = here.find((link) => hasLostVariant(record, link));
  const known = lost
    ? { ...lost, variant }
    : (here.find((link) => link.variant === variant) ?? (typed === undefined ? here[0] : undefined));
  if (known)
    return known.state === "pending"
      ? undefined
      : { ...record, links: withLink(record.links, { ...known, wantsCopy: true }) };
  const link: Link = {
    ...{ id: randomUUID(), platform: connection.app, format: "", key: "", fingerprint: "", variant },
    ...{
      state: "pending",
      connection: connection.id,
      place: placeOf(connection),
      agreedAt: madeAt.toISOString(),
    },
    base: { body: { name: "", content: "" } },
  };
  return { ...record, links: withLink(record.links, link) };
}

/** A link with this base, or with none agreed. The first sync then finds out what differs. */
export function linkTo(
  run: Run,
  copy: Listed,
  found: FoundPersona,
  own: Pick<Link, "id" | "variant" | "agreedAt">,
  from: Partial<Link> | undefined,
): Link {
  const { platform, format, identity } = found;
  const link: Link = {
    ...{
      base: { body: { name: "", content: "" } },
      fingerprint: "",
      key: copy.key,
      state: from ? undefined : "unsettled",
    },
    ...omit(from ?? {}, ["synced", "wantsCopy"]),
    ...{ id: own.id, variant: own.variant, agreedAt: own.agreedAt, platform, format, identity },
  };
  return { ...connected(run, link, copy), pictureMark: undefined, filing: undefined };
}

/** What an earlier link of this copy can lend to a new one: its base, and all of itself if it is of this very install. */
export function lentBy(run: Run, link: Link): Partial<Link> {
  return isAt(link, placeOf(run.connection)) ? link : omit(link, ["escrow", "lorebooks"]);
}

interface Adopted {
  copy: Listed;
  link: Link;
  /** The link that the new one takes over from. */
  replaces?: string;
}

/** Looks among the app's unlinked personas for this one: by our mark, by an earlier link, then by likeness. */
export function adopt(run: Run, { record, link }: Pair, free: Listed[]): Adopted | undefined {
  const place = placeOf(run.connection);
  const found = (copy: Listed): FoundPersona => foundPersona(copy.file, copy.row, noop);
  const ours = resolve(record, link.variant);
  const made = free.find((copy) => run.session.isMadeFor(copy, link));
  if (made)
    return {
      copy: made,
      link: linkTo(run, made, found(made), link, {
        base: { body: { name: link.base.body.name || ours.body.name, content: "" } },
      }),
    };

  const earlier = liveLinks(record).filter(
    (each) => !run.connections.has(each.connection ?? "") && each.variant === link.variant && each.identity,
  );
  for (const copy of free) {
    const identity = `${run.adapter.id}:${copy.row.sourceId}`;
    const fits = earlier.filter(
      (each) =>
        isMovedCopy(run, each, copy) ||
        (each.identity === identity && isCopyOf(each, ours, found(copy), place)),
    );
    const from = fits.length
      ? closest(
          fits.map((each) => ({ link: each })),
          found(copy),
          place,
        )?.link
      : undefined;
    if (from)
      return {
        copy,
        link: linkTo(run, copy, found(copy), link, lentBy(run, from)),
        replaces: isAt(from, place) ? from.id : undefined,
      };
  }
  const namesakes = free.filter(({ row }) => isNamesake(row.draft, ours));
  const copy =
    namesakes.find(({ row }) => isSameText(injectedText(row.draft), injectedText(ours))) ??
    namesakes.find(({ row }) => isAlike(row.draft, ours));
  return copy && { copy, link: linkTo(run, copy, found(copy), link, undefined) };
}

export async function create(run: Run, pair: Pair): Promise<Adopted> {
  const copy = await run.session.create(await outgoingFor(run, pair), pair.link);
  const found = foundPersona(copy.file, copy.row, noop);
  return {
    copy,
    link: linkTo(run, copy, found, pair.link, { base: found.draft, fingerprint: found.fingerprint }),
  };
}
