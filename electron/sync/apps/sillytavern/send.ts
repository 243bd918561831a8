/** Adds or updates personas in a stopped SillyTavern install. Planning changes nothing. */

import { readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import { attempt, groupBy, isEqual, noop, uniq } from "es-toolkit";
import { decodeText } from "../../../../codecs/carriers/bytes.ts";
import { worldPath } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { mergeIntoSettings, readSettings } from "../../../../codecs/platforms/sillytavern/merge-settings.ts";
import { bundleTarget } from "../../../../codecs/platforms/sillytavern/targets.ts";
import type { FoundCopy } from "../../../../codecs/read/found.ts";
import { dryRun } from "../../../../codecs/write/dry-run.ts";
import { packerFor } from "../../../../codecs/write/lorebooks.ts";
import {
  type Exportable,
  type ExportOptions,
  forTarget,
  outgoing,
  withOptions,
} from "../../../../codecs/write/outgoing.ts";
import { isUnreadable } from "../../../../codecs/write/portrait.ts";
import { copiesOf } from "../../../../codecs/write/variants.ts";
import { writePersonas } from "../../../../codecs/write/write.ts";
import { type Loss, lossOf } from "../../../../shared/lenses/losses.ts";
import type { Conflict, Side } from "../../../../shared/merge/conflict.ts";
import { isFilled } from "../../../../shared/persona/body-fields.ts";
import type { CopyPlace } from "../../../../shared/persona/link.ts";
import { changedParts, type SendPlan } from "../../../../shared/reports/export-plan.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { asExported, libraryContext, loadExportables } from "../../../export/export.ts";
import { offersAmong } from "../../../export/plan-export.ts";
import { withLock } from "../../../files/lock.ts";
import { type Library, withDraft } from "../../../library/library.ts";
import type { Services } from "../../compare-copy.ts";
import { withLink } from "../../links.ts";
import { linkLorebook } from "../../lorebook-links.ts";
import { assertStopped } from "./install.ts";
import { copiesIn, slotsFor } from "./install-copies.ts";
import { placeLorebooks, type World } from "./place-lorebooks.ts";
import { type Candidate, type Planned, planPersona } from "./plan-persona.ts";
import { INSTALL_LOCK, type InstallChange, writeInstall } from "./write-install.ts";

export interface SendOptions extends ExportOptions {
  /** The side to take in a conflict of the persona with this id, at this key in the install. Without one, it is held back. */
  sideOf?(id: string, conflict: Conflict, key: string): Side | undefined;
}

export interface Sending {
  plan: SendPlan;
  /** The picture that the install has under this key. */
  pictureAt(key: string): FoundCopy["portrait"];
  /** Returns the folder that holds what was replaced. */
  apply(): Promise<string>;
}

interface Worked {
  before: Buffer;
  plan: SendPlan;
  planned: Planned[];
  change: InstallChange;
}

/** Those that the dry run refuses, it names. */
function sendable(personas: Exportable[], options: ExportOptions): Exportable[] {
  const copies = personas.flatMap(
    (persona) => attempt(() => copiesOf(persona, bundleTarget, options))[1] ?? [],
  );
  return copies.filter(({ draft }) => isFilled(draft.body.name));
}

async function candidatesFor(
  { library, imaging }: Services,
  personas: Exportable[],
  place: CopyPlace,
  settings: Buffer,
  options: ExportOptions,
): Promise<Candidate[]> {
  const copyAt = await copiesIn(place.path, settings);
  const context = libraryContext(library, imaging);
  const pack = packerFor(bundleTarget, context);
  const taken = new Set<string>();
  const candidates: Candidate[] = [];
  for (const persona of sendable(personas, options)) {
    const variant = persona.variant?.id;
    const record = await library.get(persona.id);
    const prepared = await outgoing(
      { ...persona, draft: withOptions(persona, bundleTarget, options) },
      bundleTarget,
      persona.id,
      context,
      pack,
    );
    for (const slot of await slotsFor(
      library,
      { record, variant, copyId: prepared.id },
      place,
      copyAt,
      taken,
    )) {
      taken.add(slot.key);
      candidates.push({ ...slot, record, variant, outgoing: prepared });
    }
  }
  return candidates;
}

function worldsIn(planned: Planned[], ...states: World["state"][]): World[] {
  return uniq(planned.flatMap(({ world }) => (world && states.includes(world.state) ? world : [])));
}

function lossesOf(report: Loss[], planned: Planned[]): Loss[] {
  const damage = planned.flatMap(({ record, outgoing }) =>
    outgoing.remarks
      // The dry run has no entries.
      .filter((remark) => isUnreadable(remark) || /^(lorebook$|entries\.)/.test(remark.field))
      .map(({ field, label, fate }) => lossOf(record.body.name, field, label, fate)),
  );
  const predicate = "was changed in SillyTavern too, so it is not sent. Import the install to merge the two.";
  const held = planned.flatMap(({ record, world }) =>
    world?.state === "both"
      ? lossOf(record.body.name, "lorebook", `The lorebook “${world.name}”`, { reason: "unused", predicate })
      : [],
  );
  // A portrait that stays as it is in the install loses nothing.
  const repictured = new Set(planned.filter(({ avatar }) => avatar).map(({ record }) => record.body.name));
  return [
    ...damage,
    ...held,
    ...report.filter(({ field, persona }) => !field.startsWith("media") || repictured.has(persona)),
  ];
}

async function workOut(
  services: Services,
  ids: string[],
  folder: string,
  options: SendOptions,
): Promise<Worked> {
  const before = await readFile(join(folder, SETTINGS_FILE));
  readSettings(decodeText(before));
  const place: CopyPlace = { kind: "install", path: await realpath(folder) };
  const personas = (await loadExportables(services.library, ids)).map((persona) =>
    forTarget(persona, bundleTarget),
  );
  const { losses, refused } = asExported(
    await writePersonas(bundleTarget.id, personas, options, dryRun(new Date())),
  );
  const candidates = await candidatesFor(services, personas, place, before, options);
  const worlds = await placeLorebooks(
    services.library,
    place,
    candidates.map(({ outgoing }) => outgoing),
    candidates.map(({ present }) => present?.draft.body.knowledgeRefs?.[0]),
  );
  const planned: Planned[] = [];
  for (const [index, candidate] of candidates.entries()) {
    const sideOf = (conflict: Conflict): Side | undefined =>
      options.sideOf?.(candidate.record.id, conflict, candidate.key);
    planned.push(await planPersona(services, candidate, place, worlds[index], sideOf));
  }

  const merged = mergeIntoSettings(
    decodeText(before),
    planned.map(({ key, draft, present, outgoing }) => ({
      key,
      draft,
      present: present?.draft,
      own: outgoing.own,
    })),
  );
  const changes = merged.changes.map((change, index) => {
    const { record, variant, avatar, conflicts, isHeld } = planned[index] as Planned;
    return {
      ...change,
      id: record.id,
      variant: record.variants?.find(({ id }) => id === variant)?.name,
      hasNewPortrait: avatar !== undefined,
      conflicts,
      isHeld,
    };
  });
  const avatars = new Map(planned.flatMap(({ key, avatar }) => (avatar ? [[key, avatar]] : [])));
  const lorebooks = new Map(worldsIn(planned, "new", "updated").map(({ name, bytes }) => [name, bytes]));
  const offers = offersAmong(personas, bundleTarget);
  const plan = {
    folder,
    changes,
    books: worldsIn(planned, "new").map(({ name }) => name),
    updatedBooks: worldsIn(planned, "updated").map(({ name }) => name),
    losses: lossesOf(losses, planned),
    refused,
    offers,
  };
  return { before, plan, planned, change: { settings: merged.text, avatars, lorebooks } };
}

async function keepOverwritten(library: Library, planned: Planned[]): Promise<void> {
  for (const { record, overwritten, present } of planned) {
    if (!overwritten) continue;
    if (present?.portrait) await library.blobs.put(present.portrait.bytes, present.portrait.hash);
    await library.gate.exclusively(() => library.history.keep(withDraft(record, overwritten), "send"));
  }
}

/** Without its new base a link only sees the same change on both sides, so a failure here undoes nothing. */
async function storeLinks(library: Library, place: CopyPlace, planned: Planned[]): Promise<void> {
  const byId = groupBy(planned, ({ record }) => record.id);
  await library
    .update(Object.keys(byId), (record) => ({
      ...record,
      links: byId[record.id]?.reduce((links, { nextLink }) => withLink(links, nextLink), record.links),
    }))
    .catch(noop);
  for (const { name, written } of worldsIn(planned, "new", "same", "updated"))
    await linkLorebook(library, { ...written, name }, { place, key: worldPath(name) });
}

/** Another send may have been here meanwhile. That is no matter while this one still does what was shown, or less. */
async function stillAsShown(shown: Worked, again: () => Promise<Worked>): Promise<Worked> {
  if (shown.before.equals(await readFile(join(shown.plan.folder, SETTINGS_FILE)))) return shown;
  const now = await again().catch(noop);
  const isShown = (change: SendPlan["changes"][number], index: number): boolean =>
    isEqual(change, shown.plan.changes[index]) || (!changedParts(change).length && !change.isHeld);
  if (now?.plan.changes.every(isShown)) return now;
  throw new StudioError(
    "changed",
    "SillyTavern's settings have changed since this was shown. Look at the change again.",
  );
}

export async function planSending(
  services: Services,
  ids: string[],
  folder: string,
  options: SendOptions,
): Promise<Sending> {
  await assertStopped(folder);
  const shown = await workOut(services, ids, folder, options);
  const apply = (): Promise<string> =>
    withLock(join(folder, INSTALL_LOCK), async () => {
      await assertStopped(folder);
      const { planned, change } = await stillAsShown(shown, () => workOut(services, ids, folder, options));
      const sent = planned.filter(({ isHeld }) => !isHeld);
      await keepOverwritten(services.library, sent);
      const backup = await writeInstall(folder, change);
      await storeLinks(services.library, { kind: "install", path: await realpath(folder) }, sent);
      return backup;
    });
  const pictureAt: Sending["pictureAt"] = (key) =>
    shown.planned.find((each) => each.key === key)?.present?.portrait;
  return { plan: shown.plan, pictureAt, apply };
}
