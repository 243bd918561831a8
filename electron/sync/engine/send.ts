/** Gives an app's copy what it lacks of the persona, once the persona has all of the copy's changes. */

import { isEqual, lowerCase, noop, pick } from "es-toolkit";
import type { Patch } from "../../../codecs/carriers/patch.ts";
import type { Outgoing } from "../../../codecs/codec.ts";
import { pixelPrint } from "../../../codecs/read/copy.ts";
import { foundCopy } from "../../../codecs/read/found.ts";
import { type Exportable, outgoing, withOptions } from "../../../codecs/write/outgoing.ts";
import { isUnreadable } from "../../../codecs/write/portrait.ts";
import { copiesOf } from "../../../codecs/write/variants.ts";
import { sentenceOf } from "../../../shared/lenses/losses.ts";
import { isFilled } from "../../../shared/persona/body-fields.ts";
import { draftOf } from "../../../shared/persona/draft-of.ts";
import type { Link } from "../../../shared/persona/link.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { isSamePortrait } from "../../../shared/persona/portraits.ts";
import { hasCode, messageOf, StudioError } from "../../../shared/studio-error.ts";
import { libraryContext } from "../../export/export.ts";
import { syncPrint } from "../../library/sync-print.ts";
import type { Listed } from "../adapter.ts";
import { withPortraitOf } from "../compare-copy.ts";
import { agreedLink } from "../links.ts";
import { connected, type Pair, placeOf, type Run, storeLink } from "./run.ts";

export interface Sent {
  hasChanged: boolean;
  notes: string[];
  isWaiting?: true;
}

/** The persona as this app is to get it. The slow work on the picture is done only on request. */
export function outgoingFor(run: Run, { record, link }: Pair, withPicture = false): Promise<Outgoing> {
  const target = {
    ...run.adapter.target,
    carriesLorebooks: false,
    ...(!withPicture && { picture: undefined }),
  };
  const whole: Exportable = {
    id: record.id,
    draft: draftOf(record),
    filing: pick(record, ["tags", "folder"]),
  };
  const [persona] = copiesOf(whole, target, { variant: link.variant }) as [Exportable];
  if (!isFilled(persona.draft.body.name)) throw new StudioError("refused", "It has no name yet.");
  return outgoing(
    { ...persona, draft: withOptions(persona, target, {}) },
    target,
    record.id,
    libraryContext(run.library, run.imaging),
  );
}

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

function pictureStepFor(
  { adapter, session }: Run,
  draft: PersonaDraft,
  { base }: Link,
  { pictureMark }: Listed,
): "write" | "remove" | undefined {
  if (draft.body.media?.portrait) return isSamePortrait(draft, base) ? undefined : "write";
  const isRemoved = base.body.media?.portrait !== undefined;
  // Where a picture is required, a drawn one also takes the place of a portrait that is gone.
  if (adapter.target.picture?.isRequired) return isRemoved || !pictureMark ? "write" : undefined;
  return isRemoved && pictureMark && session.removePicture ? "remove" : undefined;
}

/** Those of `wanted` that the copy does not have. */
function lacking({ session }: Run, copy: Listed, wanted: Patch): Patch {
  const present = session.values(copy.row.draft, copy.row.filing ?? {}, copy);
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => !isEqual(asJson(value), asJson(present[key]))),
  );
}

export function linkAfterWriting(run: Run, link: Link, written: Listed): Link {
  const found = foundCopy(written.file.codec, written.row, noop);
  const base = withPortraitOf({ ...found.draft, lorebookRefs: link.base.lorebookRefs }, link.base);
  return connected(run, agreedLink(found, base, placeOf(run.connection), link), {
    ...written,
    pictureMark: link.pictureMark,
  });
}

/** No app has a conditional write, so the copy is read once more, as late as can be. */
export async function unchangedCopy({ session, adapter }: Run, link: Link): Promise<Listed> {
  const now = await session.read(link.key);
  const isSame = now && foundCopy(now.file.codec, now.row, noop).fingerprint === link.fingerprint;
  if (
    isSame &&
    now.pictureMark === link.pictureMark &&
    isEqual(now.row.filing?.tags ?? [], link.filing?.tags ?? [])
  )
    return now;
  throw new StudioError("changed", `It was being edited in ${adapter.label} at the same moment.`);
}

export async function send(run: Run, pair: Pair, copy: Listed): Promise<Sent> {
  const { session, library, adapter } = run;
  const { record } = pair;
  const synced = syncPrint(record, pair.link.variant);
  if (run.onlyReceives || pair.link.synced === synced) return { hasChanged: false, notes: [] };

  const { draft, filing } = await outgoingFor(run, pair);
  const values = lacking(run, copy, session.values(draft, filing, copy));
  const hasValues = Object.keys(values).length > 0;
  const pictureStep = pictureStepFor(run, draft, pair.link, copy);
  const sent: Sent = { hasChanged: hasValues || pictureStep !== undefined, notes: [] };
  if (run.isDryRun) return sent;

  let { link } = pair;
  const assertUnchanged = (): Promise<Listed> => unchangedCopy(run, link);
  const wait = (error: unknown): undefined => {
    if (!hasCode(error, "waiting")) throw error;
    if (!sent.isWaiting) sent.notes.push(messageOf(error));
    sent.isWaiting = true;
  };
  const written = hasValues ? await session.write(await assertUnchanged(), values).catch(wait) : undefined;
  if (written) {
    const odd = Object.keys(
      lacking(run, written, pick(session.values(draft, filing, written), Object.keys(values))),
    );
    sent.notes.push(
      ...odd.map((key) => `${adapter.label} did not keep “${lowerCase(key)}” as it was written.`),
    );
    link = linkAfterWriting(run, link, written);
    if (pictureStep) await storeLink(library, record.id, link);
  }
  if (pictureStep === "remove") {
    await session.removePicture?.(await assertUnchanged());
    link = {
      ...link,
      base: withPortraitOf(link.base, undefined),
      picture: undefined,
      pictureMark: undefined,
    };
  }
  if (pictureStep === "write") {
    const pictured = await outgoingFor(run, pair, true);
    const damage = pictured.remarks.filter(isUnreadable);
    sent.notes.push(...damage.map(sentenceOf));
    const given = pictured.wholePicture ?? pictured.picture;
    if (given && (!damage.length || !copy.pictureMark)) {
      const pictureMark = await session
        .writePicture(await assertUnchanged(), pictured)
        .catch((error: unknown) => wait(error) ?? null);
      if (pictureMark !== null)
        link = {
          ...link,
          base: withPortraitOf(link.base, damage.length ? undefined : draft),
          picture: pixelPrint(given),
          pictureMark,
        };
    }
  }
  if (sent.isWaiting) {
    if (link !== pair.link) await storeLink(library, record.id, link);
    return { ...sent, hasChanged: false };
  }
  await storeLink(library, record.id, { ...link, synced });
  return sent;
}
