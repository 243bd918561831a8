/** What a send does to one persona: ours and the install's are merged, and the library keeps its own. */

import { mapValues, noop, omit } from "es-toolkit";
import { compose } from "../../../../codecs/carriers/patch.ts";
import type { Outgoing } from "../../../../codecs/codec.ts";
import { jsonFile } from "../../../../codecs/common/file-names.ts";
import { backupCodec } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { type FoundCopy, foundCopy } from "../../../../codecs/read/found.ts";
import { readPersonaFile, rowOf } from "../../../../codecs/read/read.ts";
import { isUnreadable } from "../../../../codecs/write/portrait.ts";
import { withRefs } from "../../../../shared/lorebook/lorebook-refs.ts";
import type { Conflict, Side } from "../../../../shared/merge/conflict.ts";
import type { CopyPlace, Link } from "../../../../shared/persona/link.ts";
import type { PersonaDraft } from "../../../../shared/persona/persona.ts";
import { isSamePortrait } from "../../../../shared/persona/portraits.ts";
import type { PersonaRecord } from "../../../library/records.ts";
import { asCopied, compareCopy, mergeCopy, type Services, withPortraitOf } from "../../compare-copy.ts";
import { agreedLink, asWritten } from "../../links.ts";
import { isInAnotherInstall } from "../../resemblance.ts";
import type { Slot } from "./install-copies.ts";
import type { World } from "./place-lorebooks.ts";

export interface Candidate extends Slot {
  record: PersonaRecord;
  variant?: string;
  outgoing: Outgoing;
}

export interface Planned extends Candidate {
  /** What the install is to hold. */
  draft: PersonaDraft;
  avatar?: Uint8Array;
  world?: World;
  conflicts: Conflict[];
  /** A conflict has no side yet, so nothing of this persona is sent. */
  isHeld: boolean;
  /** The persona with the install's side of each conflict, when we write over one. */
  overwritten?: PersonaDraft;
  nextLink: Link;
}

/** Ours, as the install would read once it had it. */
function readBack({ key, outgoing, present }: Candidate, world: World | undefined): FoundCopy {
  const { draft, own, picture } = outgoing;
  const stored = present?.record ?? own;
  const descriptor = compose(
    stored.value,
    backupCodec.values(draft, stored),
    world && { lorebook: world.name },
  );
  const file = readPersonaFile(
    jsonFile("personas.json", {
      personas: { [key]: draft.body.name },
      persona_descriptions: { [key]: descriptor },
    }),
  );
  return foundCopy(backupCodec, { ...rowOf(file, key), portrait: picture, lorebook: world }, noop);
}

/** A lorebook's entries are compared on their own, so they are no part of the persona's merge. */
const byName = (draft: PersonaDraft): PersonaDraft => ({
  ...draft,
  lorebookRefs: draft.lorebookRefs && mapValues(draft.lorebookRefs, (entry) => omit(entry, ["lorebook"])),
});

const firstRef = (draft?: PersonaDraft): string | undefined => draft?.body.knowledgeRefs?.[0];

export async function planPersona(
  services: Services,
  candidate: Candidate,
  place: CopyPlace,
  world: World | undefined,
  sideOf: (conflict: Conflict) => Side | undefined,
): Promise<Planned> {
  const { record, variant, outgoing, link, present } = candidate;
  const persona = asCopied(record, variant);
  const back = readBack(candidate, world);
  const written = asWritten(back, persona);
  const previous = link && !isInAnotherInstall(link, place) ? link : undefined;
  if (!present) {
    const nextLink = { ...agreedLink(back, written.base, place, previous), ...written, variant };
    return {
      ...candidate,
      draft: back.draft,
      avatar: outgoing.picture,
      world,
      conflicts: [],
      isHeld: false,
      nextLink,
    };
  }

  const compared = await compareCopy(services, record, link, present);
  const { theirs } = compared;
  // Where the link never saw a picture, the one there is not known to be a change.
  const hasSeenPicture = link?.picture || compared.base?.body.media?.portrait;
  const base = compared.base && (hasSeenPicture ? compared.base : withPortraitOf(compared.base, theirs));
  const hasPortrait =
    persona.body.media?.portrait &&
    !outgoing.remarks.some((remark) => remark.field === "media.portrait" && isUnreadable(remark));
  const ours = withPortraitOf(back.draft, hasPortrait ? persona : (base ?? theirs));
  const sides = { ...compared, variant: undefined, base: base && byName(base), theirs: byName(theirs) };
  const { draft, conflicts } = mergeCopy(byName(ours), sides, (conflict) => sideOf(conflict) ?? "theirs");
  const isHeld = conflicts.some((conflict) => !sideOf(conflict));
  const getsPicture = !present.portrait || !isSamePortrait(draft, theirs);

  // The new base is ours, so that what they changed is still there for the next import to take.
  const isLinkSent = firstRef(draft) === firstRef(ours);
  const refsFrom =
    base && (!isLinkSent || firstRef(base) === firstRef(ours)) && world?.state !== "new" ? base : ours;
  const agreed = withRefs(
    { ...ours, lorebookRefs: refsFrom.lorebookRefs },
    refsFrom.body.knowledgeRefs ?? [],
  );
  const isTheirPicture = isSamePortrait(ours, theirs);
  const picture = getsPicture ? written.picture : isTheirPicture ? compared.picture : link?.picture;
  const nextBase =
    hasPortrait || getsPicture
      ? withPortraitOf(agreed, hasPortrait ? persona : undefined)
      : withPortraitOf(agreed, compared.base);
  return {
    ...candidate,
    draft: isHeld ? present.draft : draft,
    avatar: getsPicture && !isHeld ? outgoing.picture : undefined,
    world: isLinkSent && !isHeld ? world : undefined,
    conflicts,
    isHeld,
    overwritten: conflicts.some((conflict) => sideOf(conflict) === "ours")
      ? mergeCopy(record, compared, () => "theirs").draft
      : undefined,
    nextLink: {
      ...agreedLink(back, nextBase, place, previous),
      variant,
      picture,
      sent: isLinkSent ? written.sent : undefined,
    },
  };
}
