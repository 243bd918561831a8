/** The lorebooks of one file. Each is looked at and taken once, however many of the file's personas link it. */
import { type FoundLorebook, type FoundPersona, withLorebookIds } from "../../codecs/read/found.ts";
import type { CopyPlace } from "../../shared/persona/link.ts";
import type { FileResult, PersonaOutcome } from "../../shared/reports/import-report.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type { Chosen } from "./decide.ts";
import { type LorebookArrival, type LorebookImporter, lorebookKey } from "./lorebook-importer.ts";

export class FileLorebooks {
  readonly #importer: LorebookImporter;
  readonly #file: FileResult;
  readonly #place: CopyPlace;
  readonly #chosenFor: (key: string) => Chosen | undefined;
  readonly #arrivals = new Map<string, LorebookArrival>();
  /** By key, the id that each has been taken as. */
  readonly #taken = new Map<string, string>();

  /** What becomes of each is added to `file`. `chosenFor` gives nothing for one that is to be left alone. */
  constructor(
    importer: LorebookImporter,
    file: FileResult,
    place: CopyPlace,
    chosenFor: (key: string) => Chosen | undefined,
  ) {
    this.#importer = importer;
    this.#file = file;
    this.#place = place;
    this.#chosenFor = chosenFor;
  }

  /** The persona with its lorebooks under the library's ids, so that an edited lorebook is not taken for another. */
  async known(persona: FoundPersona): Promise<FoundPersona> {
    const ids = new Map<string, string>();
    for (const found of persona.lorebooks) {
      const arrival = await this.#look(found);
      if (!(await this.#restsInTrash(arrival))) ids.set(found.id, arrival.id);
    }
    return withIds(persona, ids);
  }

  async takeAlone(found: FoundLorebook): Promise<void> {
    const chosen = this.#chosenFor(lorebookKey(found));
    if (chosen) await this.#take(await this.#look(found), chosen);
  }

  /** For a persona that is itself left alone. */
  async takeChosen({ lorebooks }: FoundPersona): Promise<void> {
    for (const found of lorebooks) await this.takeAlone(found);
  }

  /** A new lorebook waits as long as its persona does. Gives the persona with the ids that its lorebooks then have. */
  async takeWith(persona: FoundPersona, outcome: PersonaOutcome): Promise<FoundPersona> {
    const ids = new Map<string, string>();
    for (const found of outcome === "character" ? [] : persona.lorebooks) {
      const arrival = await this.#look(found);
      const isWanted =
        arrival.match ||
        outcome === "added" ||
        (outcome === "updated" && !(await this.#restsInTrash(arrival)));
      if (isWanted)
        ids.set(found.id, await this.#take(arrival, this.#chosenFor(arrival.key) ?? { choices: [] }));
    }
    return withIds(persona, ids);
  }

  /** Reading a persona again does not bring back what the user has thrown away. A new persona comes whole. */
  async #restsInTrash({ match, found }: LorebookArrival): Promise<boolean> {
    return !match && this.#importer.isTrashed(found);
  }

  async #look(found: FoundLorebook): Promise<LorebookArrival> {
    const arrival = this.#arrivals.get(lorebookKey(found)) ?? (await this.#importer.look(found, this.#place));
    this.#arrivals.set(arrival.key, arrival);
    return arrival;
  }

  /** One that cannot be stored stops nothing else. */
  async #take(arrival: LorebookArrival, chosen: Chosen): Promise<string> {
    const { key, id, found } = arrival;
    if (!this.#taken.has(key)) {
      this.#taken.set(key, id);
      try {
        const result = await this.#importer.take(arrival, chosen);
        this.#file.lorebooks.push(result);
        this.#taken.set(key, result.id);
      } catch (error) {
        this.#file.lorebook = undefined;
        this.#file.error = `The lorebook “${found.name}” could not be stored. ${messageOf(error)}`;
      }
    }
    return this.#taken.get(key) ?? id;
  }
}

function withIds(persona: FoundPersona, ids: Map<string, string>): FoundPersona {
  return ids.size ? { ...persona, draft: withLorebookIds(persona.draft, ids) } : persona;
}
