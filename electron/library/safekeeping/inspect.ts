/** Finds what is wrong with a library's files, on disk or in a backup. It changes nothing. */

import { createHash } from "node:crypto";
import { listed } from "../../../shared/lenses/fates.ts";
import { site } from "../../../shared/lenses/site.ts";
import type { DamagedRecord } from "../../../shared/library/shelf.ts";
import { displayName } from "../../../shared/library/wording.ts";
import { boardDescription } from "../../../shared/llm/chat.ts";
import type { LorebookRecord } from "../../../shared/lorebook/record.ts";
import { blobsIn } from "../../../shared/stored-schema.ts";
import { hasCode, messageOf, StudioError } from "../../../shared/studio-error.ts";
import { ownTemplate } from "../../../shared/writing/own-template.ts";
import { mapFiles } from "../../files/durable-files.ts";
import { bookLabel } from "../formats/from-format-1.ts";
import { LOREBOOKS, storedLorebook } from "../lorebook-kind.ts";
import { manifest } from "../manifest.ts";
import { storedVersion, versionFrom } from "../persona-kind.ts";
import { type PersonaRecord, parseAs, parseRecord, storedRecord } from "../records.ts";
import { parseStored } from "../stored-json.ts";
import { type StoredFile, stemOfFile } from "./stored-files.ts";

const NAMED_USERS = 3;

/** Whose file it is, in words, and the names of the files that it needs. */
interface Needs {
  user: string;
  names: string[];
}

const blobNames = (hashes: Iterable<string>): string[] => Array.from(hashes, (hash) => `blobs/${hash}`);

export function needsOf(record: PersonaRecord): Needs {
  const books = Object.values(record.lorebookRefs ?? {}).flatMap(({ lorebook }) =>
    lorebook ? `lorebooks/${lorebook}.json` : [],
  );
  return {
    user: displayName(record.body.name),
    names: [...blobNames(blobsIn(storedRecord, record)), ...books],
  };
}

export function lorebookNeeds(record: LorebookRecord): Needs {
  return { user: `the lorebook ${record.name}`, names: blobNames(blobsIn(storedLorebook, record)) };
}

export const changedContents = (): StudioError => new StudioError("damaged", "Its contents have changed.");

/** Throws if the file is not what its kind should be. */
export async function examine({ name, kind, read, chunks }: StoredFile): Promise<Needs | undefined> {
  if (kind === "record") return needsOf(parseRecord(await read(), stemOfFile(name)));
  if (kind === "version") {
    const version = parseStored(await read(), versionFrom);
    const user = `an earlier version of ${displayName(version.draft.body.name)}`;
    return { user, names: blobNames(blobsIn(storedVersion, version)) };
  }
  if (kind === "lorebook") {
    return lorebookNeeds(parseAs(LOREBOOKS.recordFrom, await read(), stemOfFile(name)));
  }
  if (kind === "lorebook-version") return void parseStored(await read(), LOREBOOKS.versionFrom);
  if (kind === "manifest" || kind === "book-label" || kind === "description") {
    const schema = { manifest, "book-label": bookLabel, description: boardDescription }[kind];
    parseStored<unknown>(await read(), schema.parse);
    return undefined;
  }
  if (kind === "template" || kind === "site")
    return void parseStored<unknown>(await read(), { template: ownTemplate, site }[kind].parse);
  // Reading to the end is the test for the rest: a backup's reader checks each file's checksum.
  const hash = kind === "blob" ? createHash("sha256") : undefined;
  for await (const chunk of chunks()) hash?.update(chunk);
  if (hash && hash.digest("hex") !== stemOfFile(name)) throw changedContents();
  return undefined;
}

export function problemWith(file: string, error: unknown): DamagedRecord {
  return { file, reason: messageOf(error), ...(hasCode(error, "newer") && { isNewer: true }) };
}

/** Collects who needs which file, to say whom a missing or damaged one costs. */
export class Dependants {
  readonly #users = new Map<string, Set<string>>();

  add({ user, names }: Needs): void {
    for (const name of names) this.#users.set(name, (this.#users.get(name) ?? new Set<string>()).add(user));
  }

  needs(name: string): boolean {
    return this.#users.has(name);
  }

  /** `problems` with the needed files that are absent, each with its users, by name. */
  explain(problems: DamagedRecord[], isPresent: (name: string) => boolean): DamagedRecord[] {
    const known = new Set(problems.map(({ file }) => file));
    const orTrashed = (file: string): string[] => [file, file.replace(/^lorebooks\//, "lorebooks/trash/")];
    const missing = [...this.#users.keys()]
      .filter((file) => !orTrashed(file).some((name) => known.has(name) || isPresent(name)))
      .map((file) => ({ file, reason: "It is missing." }));
    return [...problems, ...missing]
      .map((problem) => ({ ...problem, reason: problem.reason + this.#usersOf(problem.file) }))
      .sort((a, b) => a.file.localeCompare(b.file));
  }

  #usersOf(name: string): string {
    const users = [...(this.#users.get(name) ?? [])];
    const more = users.length > NAMED_USERS ? [`${users.length - NAMED_USERS} more`] : [];
    const named = listed([...users.slice(0, NAMED_USERS), ...more]);
    return named && ` It is used by ${named}.`;
  }
}

/** `known` are problems that the caller has found already. An error that `isFatal` picks out is thrown. */
export async function inspect(
  files: StoredFile[],
  known: DamagedRecord[] = [],
  isFatal = (_error: unknown): boolean => false,
): Promise<DamagedRecord[]> {
  const problems = [...known];
  const needs = await mapFiles(files, (file) =>
    examine(file).catch((error: unknown) => {
      if (isFatal(error)) throw error;
      return void problems.push(problemWith(file.name, error));
    }),
  );
  const dependants = new Dependants();
  for (const each of needs) if (each) dependants.add(each);
  const present = new Set(files.map(({ name }) => name));
  return dependants.explain(problems, (name) => present.has(name));
}
