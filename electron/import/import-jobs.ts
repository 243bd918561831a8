/** The window's imports. A job remembers only its paths: to act on a held-back persona, they are read again. */

import { noop } from "es-toolkit";
import pLimit from "p-limit";
import type { Scanned } from "../../codecs/read/scan.ts";
import type { CloserLook } from "../../shared/ipc/transfer.ts";
import type { Side } from "../../shared/merge/conflict.ts";
import { draftOf } from "../../shared/persona/draft-of.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import type { FileResult, ImportChoice, ImportReport } from "../../shared/reports/import-report.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { asCopied, mergeCopy, type Services } from "../sync/compare-copy.ts";
import { type ImportOptions, importPaths } from "./import.ts";
import { Importer } from "./importer.ts";
import { pathOf } from "./scan-paths.ts";
import { threadedScanner } from "./threaded-scanner.ts";

interface Job {
  paths: string[];
  stop: AbortController;
}

export class ImportJobs {
  readonly #services: Services;
  readonly #jobs = new Map<string, Job>();
  /** Drops are taken in the order in which they were made. */
  readonly #inTurn = pLimit(1);

  constructor(services: Services) {
    this.#services = services;
  }

  async run(
    id: string,
    paths: string[],
    onProgress: (done: FileResult) => void,
    only?: string,
  ): Promise<ImportReport> {
    const job: Job = { paths: [...new Set(paths)], stop: new AbortController() };
    this.#jobs.set(id, job);
    return this.#import(job.paths, { onProgress, only, signal: job.stop.signal });
  }

  /** An update whose conflicts do not all have a side stays `different`. */
  choose(
    id: string,
    choice: ImportChoice,
    personas: { path: string; key: string; sides?: Record<string, Side> }[],
  ): Promise<ImportReport> {
    const chosen = new Map(personas.map(({ path, key, sides = {} }) => [`${path}\0${key}`, sides]));
    return this.#import(this.#pathsHolding(id, personas), {
      choices: (path, key) => (chosen.has(`${path}\0${key}`) ? [choice] : []),
      sides: (path, key) => chosen.get(`${path}\0${key}`) ?? {},
      onlyChosen: true,
    });
  }

  cancel(id?: string): Promise<unknown> {
    for (const [known, { stop }] of this.#jobs) if (!id || id === known) stop.abort();
    return this.#inTurn(noop);
  }

  async look(id: string, path: string, key?: string): Promise<CloserLook> {
    const scanned = await this.#find(id, path);
    const persona = scanned.personas.find((found) => found.key === key);
    const arrival =
      persona && !persona.isCharacter
        ? await (await Importer.of(this.#services)).look(scanned, persona)
        : undefined;
    return {
      before: arrival
        ? injectedText(asCopied(arrival.record, arrival.compared.variant))
        : (persona?.unswappedText ?? ""),
      after: persona ? injectedText(persona.draft) : "",
      merge: arrival && {
        ours: draftOf(arrival.record),
        ...mergeCopy(arrival.record, arrival.compared, () => "ours"),
        hasOtherChanges: arrival.hasOtherChanges,
      },
      picture: persona?.portrait ?? scanned.picture,
    };
  }

  async picture(id: string, path: string): Promise<Uint8Array> {
    const { picture } = await this.#find(id, path);
    if (!picture) throw new StudioError("not-found", "That file is no longer a picture.");
    return picture.bytes;
  }

  #import(paths: string[], options: ImportOptions): Promise<ImportReport> {
    const scanner = threadedScanner(options.signal);
    const { library, imaging } = this.#services;
    return this.#inTurn(() =>
      importPaths(library, paths, { ...options, scanner, imaging, asksAboutGuesses: true }),
    );
  }

  #pathsHolding(id: string, results: { path: string }[]): string[] {
    return (
      this.#jobs.get(id)?.paths.filter((dropped) => results.some(({ path }) => path.startsWith(dropped))) ??
      []
    );
  }

  async #find(id: string, path: string): Promise<Scanned> {
    for await (const scanned of threadedScanner()(this.#pathsHolding(id, [{ path }]))) {
      if (pathOf(scanned.trail) === path) return scanned;
    }
    throw new StudioError("not-found", "That file has moved. Drop it again.");
  }
}
