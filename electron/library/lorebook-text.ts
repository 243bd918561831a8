import type { LorebookHit } from "../../shared/ipc/lorebooks.ts";
import { foldText } from "../../shared/library/search-text.ts";
import { titleOf } from "../../shared/lorebook/entry.ts";
import { searchTextOf } from "../../shared/lorebook/entry-edits.ts";
import type { LorebookRecord } from "../../shared/lorebook/record.ts";

const MOST_LISTED = 20;

/** One state of a lorebook, as search compares it. */
export class LorebookText {
  readonly #label: { id: string; name: string };
  readonly #heading: string;
  readonly #entries: { id: string; title: string; text: string }[];

  constructor({ id, name, description = "", entries }: LorebookRecord) {
    this.#label = { id, name };
    this.#heading = foldText(`${name}\n${description}`);
    this.#entries = entries.map((entry) => ({
      id: entry.id,
      title: titleOf(entry),
      text: searchTextOf(entry),
    }));
  }

  find(terms: string[]): LorebookHit | undefined {
    const lacking = terms.filter((term) => !this.#heading.includes(term));
    const wanted = lacking.length ? lacking : terms;
    const found = this.#entries.filter(({ text }) => wanted.every((term) => text.includes(term)));
    if (lacking.length && !found.length) return undefined;
    const entries = found.slice(0, MOST_LISTED).map(({ id, title }) => ({ id, title }));
    return { ...this.#label, entries, total: found.length };
  }
}
