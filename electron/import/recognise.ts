/** Decides whether the library already has a persona. A name is never evidence. */
import { isEqual } from "es-toolkit";
import type { FoundPersona } from "../../codecs/read/found.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import type { Library, Origin } from "../library/library.ts";
import { bringsNoText } from "./newer-copy.ts";

export interface Match {
  id: string;
  /** `same` adds nothing, `fuller` only the portrait or book that it lacked, and `different` has changes. */
  kind: "same" | "fuller" | "different";
}

/** Our own cards carry the library's id, so one that comes back is known even if it was never imported. */
const OWN_ID = /^\w+:([0-9a-f-]{36})$/;
/** Keeps a backup of thousands of namesakes from being compared each with each. */
const MOST_NAMESAKES = 20;

function addTo<Value>(index: Map<string, Value[]>, key: string, value: Value): void {
  if (!index.get(key)?.push(value)) index.set(key, [value]);
}

export class Recogniser {
  readonly #library: Library;
  readonly #bySourceId = new Map<string, Origin[]>();
  readonly #byFingerprint = new Map<string, Origin[]>();
  readonly #idsByName = new Map<string, string[]>();
  readonly #books = new Set<string>();
  readonly #ids = new Set<string>();

  static async of(library: Library): Promise<Recogniser> {
    const recogniser = new Recogniser(library);
    for (const origin of await library.origins()) recogniser.learn(origin);
    for (const { id } of await library.lorebooks.list()) recogniser.learnBook(id);
    for (const { id, name } of await library.list()) {
      recogniser.#ids.add(id);
      addTo(recogniser.#idsByName, name, id);
    }
    return recogniser;
  }

  private constructor(library: Library) {
    this.#library = library;
  }

  learn(origin: Origin): void {
    if (origin.sourceId) addTo(this.#bySourceId, origin.sourceId, origin);
    addTo(this.#byFingerprint, origin.fingerprint, origin);
  }

  learnBook(hash: string): void {
    this.#books.add(hash);
  }

  /** `claimed` holds the ids that others in the same file matched: twins in one backup are two personas. */
  async match(persona: FoundPersona, claimed: Set<string>): Promise<Match | undefined> {
    const { sourceId = "", fingerprint, portrait, book } = persona;
    const free = (origins: Origin[] = []): Origin[] => origins.filter(({ id }) => !claimed.has(id));
    const sameSource = free(this.#bySourceId.get(sourceId));
    const unchanged = [...sameSource, ...free(this.#byFingerprint.get(fingerprint))].filter(
      (origin) => origin.fingerprint === fingerprint,
    );

    const bringsNoBook = !book || this.#books.has(book.id);
    const same = unchanged.find((origin) => bringsNoBook && (!portrait || portrait.hash === origin.portrait));
    if (same) return { id: same.id, kind: "same" };
    const ownId = OWN_ID.exec(sourceId)?.[1];
    if (ownId && this.#ids.has(ownId))
      return { id: ownId, kind: (await bringsNoText(this.#library, ownId, persona)) ? "same" : "different" };
    const other =
      sameSource[0] ?? unchanged.find((origin) => !origin.portrait || origin.portrait === portrait?.hash);
    if (other) return { id: other.id, kind: await this.#kindOfCopy(other, persona) };
    return this.#matchByText(persona, claimed);
  }

  async #kindOfCopy(origin: Origin, persona: FoundPersona): Promise<Match["kind"]> {
    if (!this.#ids.has(origin.id) || !(await bringsNoText(this.#library, origin.id, persona)))
      return "different";
    const stored = await this.#library.get(origin.id);
    if (origin.fingerprint !== persona.fingerprint) {
      const isOurExport =
        origin.format !== persona.format || !isEqual(stored.links?.[0]?.base.body, stored.body);
      return isOurExport ? "same" : "different";
    }
    const [portrait, books] = [stored.body.media?.portrait?.ref, Object.values(stored.lorebookRefs ?? {})];
    const replacesPortrait = persona.portrait && portrait && portrait !== persona.portrait.hash;
    const replacesBook =
      persona.book && books.some(({ lorebook }) => lorebook && lorebook !== persona.book?.id);
    return replacesPortrait || replacesBook ? "different" : "fuller";
  }

  /** Most exports take fresh ids, so one that comes back is known only by saying nothing new. */
  async #matchByText(persona: FoundPersona, claimed: Set<string>): Promise<Match | undefined> {
    if (!injectedText(persona.draft).trim()) return undefined;
    for (const id of this.#idsByName.get(persona.draft.body.name.trim())?.slice(0, MOST_NAMESAKES) ?? []) {
      if (claimed.has(id) || !(await bringsNoText(this.#library, id, persona))) continue;
      const { body } = await this.#library.get(id);
      const hasOtherPicture = persona.portrait && persona.portrait.hash !== body.media?.portrait?.ref;
      return { id, kind: hasOtherPicture ? "different" : "same" };
    }
    return undefined;
  }
}
