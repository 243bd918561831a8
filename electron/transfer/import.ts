/** Brings files into the library: the one way in, for the window and the command line alike. */
import { basename, join } from "node:path";
import type { FoundPersona } from "../../codecs/found.ts";
import type { Scanned } from "../../codecs/scan.ts";
import type { FileResult, ImportChoice, ImportReport, PersonaResult } from "../../shared/import-report.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { mapFiles } from "../library/durable-files.ts";
import type { Library, NewPersona } from "../library/library.ts";
import { linkBooksByName } from "./link-books.ts";
import { updatedDraft } from "./newer-copy.ts";
import { Recogniser } from "./recognise.ts";
import { type Scanner, scanPaths } from "./scan-paths.ts";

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

interface Pending {
  file: FileResult;
  result: PersonaResult;
  persona: FoundPersona;
}

export const pathOf = ({ trail }: Scanned): string => (trail.length > 1 ? join(...trail) : (trail[0] ?? ""));

function fileResult(scanned: Scanned): FileResult {
  const { trail, format, warnings, error, picture } = scanned;
  return {
    path: pathOf(scanned),
    name: [basename(trail[0] ?? ""), ...trail.slice(1)].join("/"),
    format: format?.id ?? null,
    formatLabel: format?.label,
    personas: [],
    isPicture: picture && true,
    warnings,
    error: error?.message ?? null,
  };
}

function asNewPersona(persona: FoundPersona, draft = persona.draft): NewPersona {
  const { format, source, key, sourceId, fingerprint, sharedExtras, filing } = persona;
  const entry = {
    blob: source.hash,
    fileName: source.name,
    key,
    imported: persona.draft,
    sourceId,
    fingerprint,
    sharedExtras,
  };
  return { ...draft, ...filing, original: { [format]: entry } };
}

async function store(library: Library, batch: Pending[]): Promise<void> {
  const personas = batch.map(({ persona }) => persona);
  const blobs = new Map(
    personas
      .flatMap(({ source, portrait }) => [source, portrait ?? source])
      .map(({ hash, bytes }) => [hash, bytes]),
  );
  await mapFiles(blobs, ([hash, bytes]) => library.blobs.put(bytes, hash));
  for (const book of new Map(personas.map(({ book }) => [book?.hash, book])).values())
    if (book) await library.books.put(book);

  const added = batch.filter(({ result }) => result.outcome === "added");
  const ids = await library.add(added.map(({ persona }) => asNewPersona(persona)));
  for (const [index, { result }] of added.entries()) result.id = ids[index];
  for (const { result, persona } of batch) {
    if (result.outcome === "updated" && result.id) await update(library, result.id, persona);
  }
}

async function update(library: Library, id: string, persona: FoundPersona): Promise<void> {
  const draft = updatedDraft(await library.get(id), persona);
  await library.replace(id, asNewPersona(persona, draft));
}

class Importer {
  readonly #library: Library;
  readonly #recogniser: Recogniser;
  readonly #options: ImportOptions;
  /** Personas of this run that have no id yet, by the stand-in that the recogniser knows them by. */
  readonly #unsaved = new Map<string, PersonaResult>();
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
      Object.assign(file, { lorebook: (await this.#library.books.put(scanned.book)).name, error: null });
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
    const names = Object.entries(draft.bookLinks ?? {}).flatMap(([ref, { book }]) => (book ? [] : ref));
    if (names.length) this.#wantingBooks.push({ result, names });
    if (persona.book) this.#recogniser.learnBook(persona.book.hash);
    this.#batch.push({ file, result, persona });
    return result;
  }

  async #flush(): Promise<void> {
    const batch = this.#batch;
    this.#batch = [];
    await this.#storing;
    if (!batch.length) return;
    this.#storing = store(this.#library, batch).catch((error: unknown) => {
      for (const { file } of batch)
        Object.assign(file, { personas: [], error: `It could not be stored. ${messageOf(error)}` });
    });
  }

  async finish(): Promise<void> {
    await this.#flush();
    await this.#storing;
    for (const [follower, leader] of this.#followers) follower.id = leader.id;
    const wanting = this.#wantingBooks.flatMap(({ result: { id }, names }) => (id ? { id, names } : []));
    await linkBooksByName(this.#library, wanting);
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
