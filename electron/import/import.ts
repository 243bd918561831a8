/** Brings files into the library: the one way in, for the window and the command line alike. */
import { basename } from "node:path";
import type { FoundPersona } from "../../codecs/read/found.ts";
import type { Scanned } from "../../codecs/read/scan.ts";
import type {
  FileResult,
  ImportChoice,
  ImportReport,
  PersonaResult,
} from "../../shared/reports/import-report.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { attachLorebooksByName } from "./attach-lorebooks.ts";
import { Recogniser } from "./recognise.ts";
import { pathOf, type Scanner, scanPaths } from "./scan-paths.ts";
import { type Pending, storeBatch } from "./store-batch.ts";

export interface ImportOptions {
  /** What the user has chosen for a persona that would otherwise be held back. */
  choices?(path: string, key: string): readonly ImportChoice[];
  /** Leaves alone every persona for which nothing was chosen. */
  onlyChosen?: boolean;
  scanner?: Scanner;
  signal?: AbortSignal;
  onProgress?(done: FileResult): void;
}

/** Files are stored in batches, so that the disk syncs many at once while the next are being read. */
const BATCH = { files: 32, bytes: 48 * 1024 * 1024 };

function fileResult(scanned: Scanned): FileResult {
  const { trail, format, warnings, error, picture } = scanned;
  return {
    path: pathOf(trail),
    name: [basename(trail[0] ?? ""), ...trail.slice(1)].join("/"),
    format: format?.id ?? null,
    formatLabel: format?.label,
    personas: [],
    isPicture: picture && true,
    warnings,
    error: error?.message ?? null,
  };
}

class Importer {
  readonly #library: Library;
  readonly #recogniser: Recogniser;
  readonly #options: ImportOptions;
  /** Personas of this run that have no id yet, by the stand-in that the recogniser knows them by. */
  readonly #unsaved = new Map<string, PersonaResult>();
  /** A repeat within this run, and the unsaved persona whose id it will report. */
  readonly #followers: [PersonaResult, PersonaResult][] = [];
  readonly #wantingBooks: { result: PersonaResult; names: string[] }[] = [];
  #batch: Pending[] = [];
  #storing: Promise<void> = Promise.resolve();

  constructor(library: Library, recogniser: Recogniser, options: ImportOptions) {
    this.#library = library;
    this.#recogniser = recogniser;
    this.#options = options;
  }

  async take(scanned: Scanned): Promise<FileResult> {
    const file = fileResult(scanned);
    if (scanned.book && !this.#options.onlyChosen) {
      Object.assign(file, { lorebook: (await this.#library.lorebooks.put(scanned.book)).name, error: null });
    }
    const claimed = new Set<string>();
    for (const persona of scanned.personas) {
      const choices = this.#options.choices?.(file.path, persona.key) ?? [];
      if (choices.length || !this.#options.onlyChosen)
        file.personas.push(await this.#decide(file, persona, choices, claimed));
    }
    const sources = new Map(this.#batch.map(({ persona: { source } }) => [source.hash, source.bytes.length]));
    const bytes = [...sources.values()].reduce((sum, size) => sum + size, 0);
    if (this.#batch.length >= BATCH.files || bytes >= BATCH.bytes) await this.#flush();
    return file;
  }

  async #decide(
    file: FileResult,
    persona: FoundPersona,
    choices: readonly ImportChoice[],
    claimed: Set<string>,
  ): Promise<PersonaResult> {
    const { key, draft, isDefault, isCharacter, sourceId, fingerprint, format, portrait } = persona;
    const result: PersonaResult = { key, name: draft.body.name, outcome: "added", isDefault };
    const match = await this.#recogniser.match(persona, claimed);
    const unsaved = match && this.#unsaved.get(match.id);
    if (match) claimed.add(match.id);
    if (isCharacter && match?.kind !== "same" && !choices.includes("as-persona"))
      return { ...result, outcome: "character" };
    const isUpdate = match?.kind === "fuller" || choices.includes("update");
    const isChosen = isUpdate || isCharacter || choices.includes("keep-both");
    if (match && (match.kind === "same" || !isChosen)) {
      Object.assign(result, { outcome: match.kind, id: match.id });
      if (unsaved) this.#followers.push([result, unsaved]);
      return result;
    }
    if (match && isUpdate) {
      if (unsaved) await this.finish();
      Object.assign(result, { outcome: "updated", id: unsaved?.id ?? match.id });
    } else {
      const id = `unsaved ${this.#unsaved.size}`;
      this.#unsaved.set(id, result);
      this.#recogniser.learn({
        id,
        name: result.name,
        format,
        sourceId,
        fingerprint,
        portrait: portrait?.hash,
      });
      claimed.add(id);
    }
    const names = Object.entries(draft.lorebookRefs ?? {}).flatMap(([ref, { lorebook }]) =>
      lorebook ? [] : ref,
    );
    if (names.length) this.#wantingBooks.push({ result, names });
    if (persona.book) this.#recogniser.learnBook(persona.book.id);
    this.#batch.push({ file, result, persona });
    return result;
  }

  async #flush(): Promise<void> {
    const batch = this.#batch;
    this.#batch = [];
    await this.#storing;
    if (!batch.length) return;
    this.#storing = storeBatch(this.#library, batch).catch((error: unknown) => {
      for (const { file } of batch)
        Object.assign(file, { personas: [], error: `It could not be stored. ${messageOf(error)}` });
    });
  }

  async finish(): Promise<void> {
    await this.#flush();
    await this.#storing;
    for (const [follower, leader] of this.#followers) follower.id = leader.id;
    const wanting = this.#wantingBooks.flatMap(({ result: { id }, names }) => (id ? { id, names } : []));
    await attachLorebooksByName(this.#library, wanting);
  }
}

/** After a cancel, what was read so far is stored and reported. */
export async function importPaths(
  library: Library,
  paths: string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { scanner = scanPaths, signal, onProgress } = options;
  library.gate.assertWritable();
  const importer = new Importer(library, await Recogniser.of(library), options);
  const report: ImportReport = { files: [], passedOver: 0, isCancelled: false };
  try {
    for await (const scanned of scanner(paths)) {
      if (signal?.aborted) break;
      if (scanned.isBystander) report.passedOver++;
      else {
        const file = await importer.take(scanned);
        report.files.push(file);
        onProgress?.(file);
      }
    }
  } finally {
    await importer.finish();
  }
  return { ...report, isCancelled: signal?.aborted ?? false };
}
