/** Decides whether the library already has a persona. A name is never evidence. */
import { isEqual, omit } from "es-toolkit";
import type { FoundPersona } from "../../codecs/found.ts";
import type { Library, Origin } from "../library/library.ts";

export interface Match {
  id: string;
  /** `same` adds nothing; `different` is another copy of that persona, with changes. */
  kind: "same" | "different";
}

/** Our own exports carry the library's id, so one that comes back is known even if it was never imported. */
const OWN_ID = /^\w+:([0-9a-f-]{36})$/;

export class Recogniser {
  readonly #library: Library;
  readonly #bySourceId = new Map<string, Origin[]>();
  readonly #byFingerprint = new Map<string, Origin[]>();
  readonly #books: Set<string>;
  readonly #ids: Set<string>;

  static async of(library: Library): Promise<Recogniser> {
    const [origins, books, ids] = await Promise.all([
      library.origins(),
      library.books.list(),
      library.records.ids("personas"),
    ]);
    return new Recogniser(
      library,
      origins,
      books.map(({ id }) => id),
      ids,
    );
  }

  private constructor(library: Library, origins: Origin[], books: string[], ids: string[]) {
    this.#library = library;
    this.#books = new Set(books);
    this.#ids = new Set(ids);
    for (const origin of origins) this.learn(origin);
  }

  learn(origin: Origin): void {
    const file = (index: Map<string, Origin[]>, key: string): void => {
      if (!index.get(key)?.push(origin)) index.set(key, [origin]);
    };
    if (origin.sourceId) file(this.#bySourceId, origin.sourceId);
    file(this.#byFingerprint, origin.fingerprint);
  }

  learnBook(hash: string): void {
    this.#books.add(hash);
  }

  async #isAsStored(id: string, { draft }: FoundPersona): Promise<boolean> {
    if (!this.#ids.has(id)) return false;
    const stored = await this.#library.get(id);
    // The picture has been through an export, so its bytes differ whether or not it was changed.
    return (
      isEqual(omit(stored.body, ["media"]), omit(draft.body, ["media"])) && stored.textMode === draft.textMode
    );
  }

  /** `claimed` holds the ids that others in the same file matched: twins in one backup are two personas. */
  async match(persona: FoundPersona, claimed: Set<string>): Promise<Match | undefined> {
    const { sourceId = "", fingerprint, portrait, book } = persona;
    const free = (origins: Origin[] = []): Origin[] => origins.filter(({ id }) => !claimed.has(id));
    const [sameSource, sameText] = [
      free(this.#bySourceId.get(sourceId)),
      free(this.#byFingerprint.get(fingerprint)),
    ];
    const bringsNoBook = !book || this.#books.has(book.hash);
    const bringsNothing = (origin: Origin): boolean =>
      origin.fingerprint === fingerprint && bringsNoBook && (!portrait || portrait.hash === origin.portrait);

    const same = [...sameSource, ...sameText].find(bringsNothing);
    if (same) return { id: same.id, kind: "same" };
    const ownId = OWN_ID.exec(sourceId)?.[1];
    if (ownId && this.#ids.has(ownId))
      return { id: ownId, kind: (await this.#isAsStored(ownId, persona)) ? "same" : "different" };
    const other =
      sameSource[0] ?? sameText.find((origin) => !origin.portrait || origin.portrait === portrait?.hash);
    if (!other) return undefined;
    const isOurEdit = other.fingerprint !== fingerprint && (await this.#isEditedInto(other.id, persona));
    return { id: other.id, kind: isOurEdit ? "same" : "different" };
  }

  /** The file is an export of the edits made here. */
  async #isEditedInto(id: string, persona: FoundPersona): Promise<boolean> {
    if (!(await this.#isAsStored(id, persona))) return false;
    const { body, original = {} } = await this.#library.get(id);
    return Object.values(original).some(({ imported }) => !isEqual(imported.body, body));
  }
}
