/** The window's imports. A job remembers only its paths: to act on a held-back persona, they are read again. */

import { isEqual } from "es-toolkit";
import type { Scanned } from "../../codecs/read/scan.ts";
import type { CloserLook } from "../../shared/ipc/transfer.ts";
import { FIELD_LABELS, FIELD_PATHS, getField } from "../../shared/persona/body-fields.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { FileResult, ImportChoice, ImportReport } from "../../shared/reports/import-report.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { type ImportOptions, importPaths } from "./import.ts";
import { updatedDraft } from "./newer-copy.ts";
import { pathOf } from "./scan-paths.ts";
import { threadedScanner } from "./threaded-scanner.ts";

interface Job {
  paths: string[];
  stop: AbortController;
  report?: ImportReport;
}

function differences(stored: PersonaDraft, updated: PersonaDraft): string[] {
  return FIELD_PATHS.filter((path) => !/^(content|sections\.)/.test(path))
    .filter((path) => !isEqual(getField(stored.body, path), getField(updated.body, path)))
    .map((path) => (path === "name" ? `Name (“${stored.body.name}” in your library)` : FIELD_LABELS[path]));
}

export class ImportJobs {
  readonly #library: Library;
  readonly #workerPath: string;
  readonly #jobs = new Map<string, Job>();
  /** One at a time, or two drops of one file would each find the library without it. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(library: Library, workerPath: string) {
    this.#library = library;
    this.#workerPath = workerPath;
  }

  async run(id: string, paths: string[], onProgress: (done: FileResult) => void): Promise<ImportReport> {
    const job: Job = { paths: [...new Set(paths)], stop: new AbortController() };
    this.#jobs.set(id, job);
    job.report = await this.#import(job.paths, { onProgress, signal: job.stop.signal });
    return job.report;
  }

  choose(id: string, choice: ImportChoice, personas: { path: string; key: string }[]): Promise<ImportReport> {
    const chosen = new Set(personas.map(({ path, key }) => `${path}\0${key}`));
    const choices = (path: string, key: string): ImportChoice[] =>
      chosen.has(`${path}\0${key}`) ? [choice] : [];
    return this.#import(this.#pathsHolding(id, personas), { choices, onlyChosen: true });
  }

  cancel(id?: string): Promise<unknown> {
    for (const [known, { stop }] of this.#jobs) if (!id || id === known) stop.abort();
    return this.#queue;
  }

  async look(id: string, path: string, key?: string): Promise<CloserLook> {
    const scanned = await this.#find(id, path);
    const persona = scanned.personas.find((found) => found.key === key);
    const result = this.#jobs
      .get(id)
      ?.report?.files.find((file) => file.path === path)
      ?.personas.find((known) => known.key === key);
    const stored = result?.id ? await this.#library.get(result.id) : undefined;
    return {
      before: stored ? injectedText(stored) : (persona?.unswappedText ?? ""),
      after: persona ? injectedText(persona.draft) : "",
      differences: stored && persona ? differences(stored, updatedDraft(stored, persona)) : [],
      picture: persona?.portrait ?? scanned.picture,
    };
  }

  async picture(id: string, path: string): Promise<Uint8Array> {
    const { picture } = await this.#find(id, path);
    if (!picture) throw new StudioError("not-found", "That file is no longer a picture.");
    return picture.bytes;
  }

  #import(paths: string[], options: ImportOptions): Promise<ImportReport> {
    const scanner = threadedScanner(this.#workerPath, options.signal);
    const report = this.#queue.then(() => importPaths(this.#library, paths, { ...options, scanner }));
    this.#queue = report.catch(() => undefined);
    return report;
  }

  #pathsHolding(id: string, results: { path: string }[]): string[] {
    return (
      this.#jobs.get(id)?.paths.filter((dropped) => results.some(({ path }) => path.startsWith(dropped))) ??
      []
    );
  }

  async #find(id: string, path: string): Promise<Scanned> {
    for await (const scanned of threadedScanner(this.#workerPath)(this.#pathsHolding(id, [{ path }]))) {
      if (pathOf(scanned.trail) === path) return scanned;
    }
    throw new StudioError("not-found", "That file has moved. Drop it again.");
  }
}
