/** Puts a copy into the terms of its link, so that the merge sees only what really changed there. */

import { mapValues, omit } from "es-toolkit";
import { pixelPrint, printIn } from "../../codecs/read/copy.ts";
import type { FoundCopy, FoundPortrait } from "../../codecs/read/found.ts";
import { isStockPicture, TARGETS } from "../../codecs/registry.ts";
import { dryRun } from "../../codecs/write/dry-run.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import type { Choose } from "../../shared/merge/conflict.ts";
import { keptToCopy } from "../../shared/merge/keep-to-copy.ts";
import { type Merged, merge } from "../../shared/merge/merge.ts";
import { counterpartOf, withBlocks } from "../../shared/persona/blocks.ts";
import { setField } from "../../shared/persona/body-fields.ts";
import type { Link } from "../../shared/persona/link.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { editThrough, resolve } from "../../shared/persona/variants.ts";
import type { Imaging } from "../imaging/imaging.ts";
import type { Library } from "../library/library.ts";
import type { PersonaRecord } from "../library/records.ts";

export interface Services {
  library: Library;
  imaging: Imaging;
}

export interface Compared {
  format: string;
  /** The id of the variant that it is a copy of. */
  variant?: string;
  /** Absent when the copy has no link, or has gone back to an earlier base. */
  base?: PersonaDraft;
  /** The copy, with our portrait in place of a refit of it, and with what its file cannot show taken from the link. */
  theirs: PersonaDraft;
  /** The hash of the copy's pixels, where they are not the portrait's own. */
  picture?: string;
}

/** The persona as a copy shows it. A copy of the base may be our own card, which has the variants too. */
export function asCopied(persona: PersonaDraft, variant: string | undefined): PersonaDraft {
  return variant ? resolve(persona, variant) : persona;
}

/** A block that this record has no place for, or only names, is not gone. */
function withUnheldBlocks(
  theirs: PersonaDraft,
  base: PersonaDraft | undefined,
  { blockSlots = [], sharedSwitches }: FoundCopy,
): PersonaDraft {
  const { blocks = [] } = theirs.body;
  const unheld = (base?.body.blocks ?? []).flatMap((block) => {
    if (counterpartOf(block, blocks, base?.body.blocks)) return [];
    if (block.shared && sharedSwitches)
      return { ...block, enabled: sharedSwitches[block.shared] ?? block.enabled };
    return blockSlots === "any" || blockSlots.includes(block.id) ? [] : block;
  });
  return unheld.length ? { ...theirs, body: withBlocks(theirs.body, [...blocks, ...unheld]) } : theirs;
}

/** Our card is read as RoleCall's once another app has rewritten it, so its base must be read that way too. */
async function baseFor(link: Link, { platform, format }: FoundCopy): Promise<PersonaDraft> {
  const target = link.platform !== platform && TARGETS.find(({ ownFormats }) => ownFormats?.includes(format));
  if (!target) return link.base;
  const { rows } = await writePersonas(
    target.id,
    [{ id: link.id, draft: link.base }],
    {},
    dryRun(new Date()),
  );
  return withPortraitOf(rows[0]?.draft ?? link.base, link.base);
}

export function withPortraitOf(draft: PersonaDraft, from: PersonaDraft | undefined): PersonaDraft {
  const body = setField(draft.body, "media.portrait", from?.body.media?.portrait);
  return { ...omit(draft, ["crop"]), body, ...(from?.crop && { crop: from.crop }) };
}

async function isPictureOf(
  { library, imaging }: Services,
  { body, crop }: PersonaDraft,
  picture: FoundPortrait,
): Promise<boolean> {
  const ref = body.media?.portrait?.ref;
  try {
    const ours = ref
      ? await library.blobs.read(ref)
      : await imaging.drawCard({ name: body.name, color: body.presentation?.signatureColor });
    return (
      pixelPrint(ours) === pixelPrint(picture.bytes) ||
      (await imaging.isRefitOf(picture.bytes, ours, { crop }))
    );
  } catch {
    // A picture that is missing or cannot be decoded is like no other.
    return false;
  }
}

async function withKnownPicture(
  services: Services,
  ours: PersonaDraft,
  link: Link | undefined,
  { draft, portrait }: FoundCopy,
): Promise<Pick<Compared, "theirs" | "picture">> {
  const asLinked = { theirs: withPortraitOf(draft, link?.base), picture: link?.picture };
  // An import of a connected folder must not give the persona a picture that its syncs pass over.
  if (!portrait || (link?.connection && isStockPicture(portrait.bytes))) return asLinked;
  if ([link?.base, ours].some((known) => known?.body.media?.portrait?.ref === portrait.hash))
    return { theirs: draft };
  const picture = pixelPrint(portrait.bytes);
  if (picture === link?.picture) return asLinked;
  // We draw a card for a persona without a portrait, but a copy that was only imported never got one.
  const mayBeDrawn = !link || link.picture !== undefined;
  for (const known of link ? [link.base, ours] : [ours]) {
    const isCandidate = known.body.media?.portrait || mayBeDrawn;
    if (isCandidate && (await isPictureOf(services, known, portrait)))
      return { theirs: withPortraitOf(draft, known), picture };
  }
  return { theirs: draft };
}

/** A copy from before there were links has its base in history, as long as it was not edited since. */
async function unchangedVersion(
  { library }: Services,
  record: PersonaRecord,
  format: string,
  theirs: PersonaDraft,
): Promise<PersonaDraft | undefined> {
  const print = printIn(format, theirs);
  const version = (await library.history.list(record.id)).find(
    ({ draft }) => printIn(format, draft) === print,
  );
  return version && withPortraitOf(theirs, version.draft);
}

export async function compareCopy(
  services: Services,
  record: PersonaRecord,
  link: Link | undefined,
  found: FoundCopy,
): Promise<Compared> {
  const { format, fingerprint, isNameless } = found;
  const base = link && (await baseFor(link, found));
  const variant = record.variants?.find(({ id }) => id === link?.variant)?.id;
  let { theirs, picture } = await withKnownPicture(services, asCopied(record, variant), link, found);
  theirs = withUnheldBlocks(theirs, base, found);
  if (isNameless) theirs = { ...theirs, body: { ...theirs.body, name: (link?.base ?? record).body.name } };
  if (theirs.lorebookRefs) {
    const known = link?.base.lorebookRefs;
    theirs = {
      ...theirs,
      lorebookRefs: mapValues(theirs.lorebookRefs, (entry, ref) => ({ ...known?.[ref], ...entry })),
    };
  }
  if (!link)
    return { format, theirs, picture, base: await unchangedVersion(services, record, format, theirs) };
  // Outfits are switched back and forth all the time, and that is no stale tab.
  const textOf = (draft: PersonaDraft): string =>
    printIn(format, {
      ...draft,
      body: withBlocks(
        draft.body,
        (draft.body.blocks ?? []).map((block) => ({ ...block, enabled: true })),
      ),
    });
  const hasGoneBack =
    fingerprint !== link.fingerprint &&
    link.earlier?.includes(fingerprint) &&
    textOf(theirs) !== textOf(link.base);
  const isStale = hasGoneBack || link.state === "unsettled";
  return { format, variant, theirs, picture, base: isStale ? undefined : base };
}

export function mergeIntoVariant(
  ours: PersonaDraft,
  { format, variant, base, theirs }: Compared,
  choose: Choose,
): Merged {
  const readsAlike = (one: PersonaDraft, other: PersonaDraft): boolean =>
    printIn(format, one) === printIn(format, other);
  const { draft, conflicts } = merge(asCopied(ours, variant), { base, theirs, readsAlike }, choose);
  return { draft: variant ? editThrough(ours, variant, () => draft) : draft, conflicts };
}

/** Takes in what was edited in the copy, where the persona's other variants were out of sight. */
export function mergeCopy(ours: PersonaDraft, compared: Compared, choose: Choose): Merged {
  const { draft, conflicts } = mergeIntoVariant(ours, compared, choose);
  return { draft: keptToCopy(ours, draft, compared), conflicts };
}
