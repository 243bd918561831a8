/** One import's way from scanned files to the library. */

import { basename } from "node:path";
import { sumBy, uniqBy } from "es-toolkit";
import type { FoundPersona } from "../../codecs/read/found.ts";
import type { Scanned } from "../../codecs/read/scan.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { FileResult, PersonaResult } from "../../shared/reports/import-report.ts";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { marksOf } from "../library/catalogue/marks.ts";
import type { PersonaRecord } from "../library/records.ts";
import type { Services } from "../sync/compare-copy.ts";
import { importedLink } from "../sync/links.ts";
import { type Arrival, arrivalOf } from "./arrival.ts";
import { attachLorebooksByName } from "./attach-lorebooks.ts";
import { BATCH } from "./batch.ts";
import { type Chosen, decide } from "./decide.ts";
import { FileLorebooks } from "./file-lorebooks.ts";
import { LorebookImporter } from "./lorebook-importer.ts";
import { placeOf } from "./place-of.ts";
import { Company, Recogniser } from "./recognise.ts";
import { pathOf } from "./scan-paths.ts";
import { respelling } from "./spellings.ts";
import { type Pending, storeBatch } from "./store-batch.ts";

function fileResult(scanned: Scanned): FileResult {
  const { trail, format, warnings, error, picture, lorebook } = scanned;
  const { id = null, label } = lorebook?.format ?? format ?? {};
  return {
    path: pathOf(trail),
    name: [basename(trail[0] ?? ""), ...trail.slice(1)].join("/"),
    format: id,
    formatLabel: label,
    personas: [],
    lorebooks: [],
    lorebook: lorebook?.name,
    isPicture: picture && true,
    warnings: [...warnings, ...(lorebook?.warnings ?? [])],
    error: (!lorebook && error?.message) || null,
  };
}

function failing(file: FileResult, result: PersonaResult, total: number): Pending["fail"] {
  return (error) => {
    file.personas = file.personas.filter((other) => other !== result);
    const stored = file.personas.length;
    const outcome = stored
      ? `Only ${stored} of its ${countOf(total)} could be stored.`
      : "It could not be stored.";
    file.error = `${outcome} ${messageOf(error)}`;
    result.id = undefined;
  };
}

export class Importer {
  readonly #services: Services;
  readonly #recogniser: Recogniser;
  readonly #lorebooks: LorebookImporter;
  readonly #respelt: ReturnType<typeof respelling>;
  /** The personas that a batch is about to add or change. */
  readonly #unsettled = new Set<string | undefined>();
  readonly #wantingLorebooks: { result: PersonaResult; names: string[] }[] = [];
  #batch: Pending[] = [];
  #storing: Promise<void> = Promise.resolve();

  static async of(services: Services): Promise<Importer> {
    const importer = new Importer(services);
    for (const marked of await services.library.catalogue.marks()) importer.#recogniser.learn(marked);
    return importer;
  }

  private constructor(services: Services) {
    this.#services = services;
    this.#recogniser = new Recogniser((id) => this.#read(id));
    this.#lorebooks = new LorebookImporter(services.library);
    this.#respelt = respelling(services.library);
  }

  /** What one persona of a file would do to the library. Changes nothing. */
  async look(scanned: Scanned, found: FoundPersona): Promise<Arrival | undefined> {
    const company = new Company(scanned.personas, await placeOf(scanned));
    const lorebooks = new FileLorebooks(this.#lorebooks, fileResult(scanned), company.place, () => undefined);
    return this.#arrivalOf(await lorebooks.known(found), company);
  }

  /** `chosenFor` gives nothing for a persona that is to be left alone. */
  async take(
    scanned: Scanned,
    chosenFor: (path: string, key: string) => Chosen | undefined,
    only?: string,
  ): Promise<FileResult> {
    const file = fileResult(scanned);
    if (!scanned.personas.length && !scanned.lorebook) return file;
    const company = new Company(scanned.personas, await placeOf(scanned));
    const lorebooks = new FileLorebooks(this.#lorebooks, file, company.place, (key) =>
      chosenFor(file.path, key),
    );
    if (scanned.lorebook) await lorebooks.takeAlone(scanned.lorebook);
    for (const read of scanned.personas) {
      const given = await this.#respelt(read);
      const chosen = chosenFor(file.path, given.key);
      if (!chosen) {
        await lorebooks.takeChosen(given);
        continue;
      }
      let found = await lorebooks.known(given);
      const arrival = await this.#arrivalOf(found, company);
      if (only && arrival?.record.id !== only) continue;
      let decision = decide(found, company.place, arrival, chosen);
      const linking = await lorebooks.takeWith(given, decision.result.outcome);
      if (decision.added && found.lorebooks.length) {
        found = linking;
        decision = decide(found, company.place, arrival, chosen);
      }
      file.personas.push(decision.result);
      this.#queue(
        { ...decision, found, fail: failing(file, decision.result, scanned.personas.length) },
        company,
      );
    }
    const blobs = uniqBy(
      this.#batch.flatMap(({ blobs }) => blobs),
      ({ hash }) => hash,
    );
    if (this.#batch.length >= BATCH.files || sumBy(blobs, ({ bytes }) => bytes.length) >= BATCH.bytes)
      await this.#flush();
    return file;
  }

  async finish(): Promise<void> {
    await this.#settle();
    const wanting = this.#wantingLorebooks.flatMap(({ result: { id }, names }) => (id ? { id, names } : []));
    await attachLorebooksByName(this.#services.library, wanting);
  }

  async #arrivalOf(found: FoundPersona, company: Company): Promise<Arrival | undefined> {
    const match = await this.#recogniser.match(found, company);
    return match && arrivalOf(this.#services, match, found, company.place);
  }

  #queue(pending: Pending, company: Company): void {
    const { added, change, result, found } = pending;
    this.#batch.push(pending);
    if (change) this.#unsettled.add(change.arrival.record.id);
    if (!result.id || !(added || change)) return;
    this.#unsettled.add(result.id);
    company.take(result.id);
    const links = [importedLink(found, { theirs: found.draft }, company.place)];
    this.#recogniser.learn(marksOf({ id: result.id, body: found.draft.body, links }), added !== undefined);
    const refs = result.outcome === "same" ? [] : Object.entries(found.draft.lorebookRefs ?? {});
    const names = refs.flatMap(([ref, { lorebook }]) => (lorebook ? [] : ref));
    if (names.length) this.#wantingLorebooks.push({ result, names });
  }

  /** A record that cannot be read is nobody's match: it could not be updated. */
  async #read(id: string): Promise<PersonaRecord | undefined> {
    if (this.#unsettled.has(id)) await this.#settle();
    try {
      const found = await this.#services.library.records.find(id);
      return found?.place === "personas" ? found.record : undefined;
    } catch (error) {
      if (hasCode(error, "damaged", "newer")) return undefined;
      throw error;
    }
  }

  #flush(): Promise<void> {
    const [batch, earlier] = [this.#batch, this.#storing];
    this.#batch = [];
    if (batch.length) this.#storing = earlier.then(() => storeBatch(this.#services, batch));
    return earlier;
  }

  async #settle(): Promise<void> {
    void this.#flush();
    await this.#storing;
    this.#unsettled.clear();
  }
}
