/** Writes one pass over a connection into its journal. */
import { randomUUID } from "node:crypto";
import { isEqual, noop, pick, union } from "es-toolkit";
import type { LorebookDraft } from "../../../shared/lorebook/lorebook.ts";
import { draftOf } from "../../../shared/persona/draft-of.ts";
import { hasCode, messageOf } from "../../../shared/studio-error.ts";
import type { SyncResult } from "../../../shared/sync/connection.ts";
import type { Journal, SyncChange, Trouble } from "../../../shared/sync/journal.ts";
import type { Library } from "../../library/library.ts";
import type { PersonaRecord } from "../../library/records.ts";
import type { Pair, Recorder, SyncOptions } from "../engine/run.ts";
import {
  type ChangeVersion,
  readLorebookVersion,
  readVersion,
  storeOf,
  writeVersion,
} from "./change-versions.ts";
import { changedParts } from "./changed-parts.ts";
import { Journals, MOST_CHANGES } from "./journals.ts";
import { changedPart, type LorebookVersion, lorebookWithout } from "./lorebook-changes.ts";

/** What is sent by itself with no longer pause than this is one stretch of typing, and so one change. */
const SAME_STRETCH_MS = 20_000;

const heldBy = (record: PersonaRecord): ChangeVersion["became"] => ({
  draft: draftOf(record),
  filing: pick(record, ["tags", "folder"]),
});

function troubleOf({ id, link, outcome, isWaiting, lorebooks, hasLostVariant }: SyncResult): Trouble[] {
  const isTrouble = outcome === "conflict" || outcome === "missing" || outcome === "failed";
  const state = isWaiting ? "waiting" : isTrouble && outcome;
  return id && link && state
    ? [
        {
          persona: id,
          link,
          state,
          ...(lorebooks && state === outcome && { lorebooks }),
          ...(hasLostVariant && { hasLostVariant }),
        },
      ]
    : [];
}

interface Noted {
  change: SyncChange;
  /** Its version. `earlier` is the change that it goes on from, and is to take the place of. */
  versionAfter?(earlier: SyncChange | undefined): Promise<ChangeVersion | LorebookVersion>;
}

class Pass implements Recorder {
  readonly #library: Library;
  readonly #options: SyncOptions;
  /** Oldest first. */
  #noted: Noted[] = [];
  #problem: Journal["problem"];

  constructor(library: Library, options: SyncOptions) {
    this.#library = library;
    this.#options = options;
  }

  added(persona: string, link: string): void {
    this.#note({ kind: "added", persona, link });
  }

  made({ record, link }: Pair): void {
    this.#note({ kind: "made", persona: record.id, link: link.id });
  }

  received({ record, link }: Pair, after: PersonaRecord): void {
    // Linking a new persona's lorebooks is a part of bringing it in.
    if (this.#noted.some(({ change }) => change.link === link.id && change.kind === "added")) return;
    this.#noteEdit("received", { record, link }, { ...heldBy(record), became: heldBy(after) });
  }

  async sent({ record, link }: Pair): Promise<void> {
    // Filling a new copy is a part of making it.
    if (this.#noted.some(({ change }) => change.link === link.id && change.kind === "made")) return;
    const now = (await this.#library.get(record.id)).links?.find(({ id }) => id === link.id) ?? link;
    this.#noteEdit(
      "sent",
      { record, link },
      {
        ...{ draft: link.base, filing: link.filing },
        became: { draft: now.base, filing: now.filing },
        copy: pick(now, ["format", "variant"]),
      },
    );
  }

  lorebookChanged(
    kind: "received" | "sent",
    { record, link }: Pair,
    lorebook: string,
    draft: LorebookDraft,
    became: LorebookDraft,
  ): void {
    const own = changedPart({ draft, became });
    if (isEqual(own.draft, own.became)) return;
    this.#note({ kind, persona: record.id, link: link.id, lorebook }, async (earlier) => {
      const start = earlier && (await readLorebookVersion(this.#library, earlier));
      return start
        ? changedPart({ draft: lorebookWithout(draft, start, () => "theirs").draft, became })
        : own;
    });
  }

  failed(error: unknown): void {
    this.#problem = { message: messageOf(error), isSignedOut: hasCode(error, "signed-out") };
  }

  async store(connection: string, results: SyncResult[]): Promise<void> {
    const journals = new Journals(this.#library);
    const { problem, troubles } = await journals.read(connection);
    const isNews =
      this.#noted.length > 0 ||
      !isEqual([problem, troubles], [this.#problem, this.#troubles(troubles, results)]);
    if (isNews)
      await journals.update(connection, async (present) => ({
        ...present,
        problem: this.#problem,
        troubles: this.#troubles(present.troubles, results),
        changes: await this.#changes(present.changes),
      }));
    const { isPartial, signal } = this.#options;
    if (!this.#problem && !isPartial && !signal?.aborted) await journals.noteSync(connection);
  }

  #note(what: Omit<SyncChange, "id" | "at">, versionAfter?: Noted["versionAfter"]): void {
    const change = { id: randomUUID(), ...what, at: new Date().toISOString() };
    this.#noted = [...this.#noted, { change, versionAfter }].slice(-MOST_CHANGES);
  }

  #noteEdit(kind: "received" | "sent", { record, link }: Pair, version: ChangeVersion): void {
    if (isEqual(pick(version, ["draft", "filing"]), version.became)) return;
    this.#note(
      { kind, persona: record.id, link: link.id, parts: changedParts(version) },
      async (earlier) => ({
        ...((earlier && (await readVersion(this.#library, earlier))) ?? version),
        became: version.became,
      }),
    );
  }

  /** A copy that this pass did not get to stays as it was known. */
  #troubles(known: Trouble[], all: SyncResult[]): Trouble[] {
    const { signal, skips } = this.#options;
    const results = this.#problem ? all.filter(({ outcome }) => outcome !== "failed") : all;
    const seen = new Set(results.map(({ link }) => link));
    const unseen = known.filter(
      ({ persona, link }) => !seen.has(link) && (this.#problem || signal?.aborted || skips?.(persona, link)),
    );
    return [...unseen, ...results.flatMap(troubleOf)].sort((a, b) => a.link.localeCompare(b.link));
  }

  async #changes(known: SyncChange[]): Promise<SyncChange[]> {
    let changes = known;
    for (const { change: own, versionAfter } of this.#noted) {
      // The text of a record that was deleted for good meanwhile must not come back.
      if (!(await storeOf(this.#library, own).records.find(own.lorebook ?? own.persona))) continue;
      const last = changes.find(({ link, lorebook }) => link === own.link && lorebook === own.lorebook);
      const earlier = last && this.#goesOn(last, own) ? last : undefined;
      const parts = own.parts && union(earlier?.parts ?? [], own.parts);
      const change = { ...own, id: earlier?.id ?? own.id, parts };
      if (versionAfter) await writeVersion(this.#library, change, await versionAfter(earlier));
      changes = [change, ...changes.filter(({ id }) => id !== change.id)];
    }
    return changes;
  }

  #goesOn(last: SyncChange, next: SyncChange): boolean {
    const isSoon = Date.parse(next.at) - Date.parse(last.at) < SAME_STRETCH_MS;
    const isSending = last.kind === "sent" && next.kind === "sent";
    return Boolean(this.#options.isAutomatic) && isSending && isSoon && !last.isUndone;
  }
}

/** Runs a pass with a recorder. A journal that cannot be written does not make a failure of a sync that worked. */
export async function recordPass(
  library: Library,
  connection: string,
  options: SyncOptions,
  work: (options: SyncOptions) => Promise<SyncResult[]>,
): Promise<SyncResult[]> {
  if (options.isDryRun) return work(options);
  const recorder = new Pass(library, options);
  let results: SyncResult[] = [];
  try {
    results = await work({ ...options, recorder });
    return results;
  } catch (error) {
    recorder.failed(error);
    throw error;
  } finally {
    await recorder.store(connection, results).catch(noop);
  }
}
