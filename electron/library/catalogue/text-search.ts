import { chunk, minBy } from "es-toolkit";
import { foldText } from "../../../shared/library/search-text.ts";
import type { PersonaSummary } from "../../../shared/library/shelf.ts";
import { inSlices, type RecordIndex } from "../record-index.ts";
import type { PersonaRecord } from "../records.ts";
import { allWrittenTexts } from "./persona-text.ts";

/** Enough for deleting a long search letter by letter. */
const REMEMBERED = 32;
/** Looking at the clock takes longer than searching one text. */
const AT_A_TIME = 250;

/** UTF-8 in a one-byte string. One curly quote would otherwise double a text's memory and slow its search. */
const packed = (text: string): string => Buffer.from(text).toString("latin1");

const holdsAll = (text: string, terms: string[]): boolean => terms.every((term) => text.includes(term));

/** What is searched, with the name as its first line. */
export function searchTextOf(record: PersonaRecord): string {
  const { body, tags, folder } = record;
  return packed(
    foldText([body.name.replaceAll("\n", " "), ...allWrittenTexts(record), ...tags, folder ?? ""].join("\n")),
  );
}

interface Candidate {
  persona: PersonaSummary;
  name: string;
  text: string;
}

interface Answer {
  terms: string[];
  matches: Candidate[];
}

/** Full-text search over one state of the library. Each keystroke narrows an earlier answer. */
export class TextSearch {
  readonly personas: PersonaSummary[];
  readonly #everything: Answer;
  #answers: Answer[] = [];

  constructor(personas: PersonaSummary[], texts: RecordIndex<string>) {
    this.personas = personas;
    const matches = personas.map((persona) => {
      const text = texts.entries.get(persona.id)?.value ?? "";
      return { persona, text, name: text.slice(0, text.indexOf("\n")) };
    });
    this.#everything = { terms: [], matches };
  }

  /** The personas that hold every term: those that do so in the name alone, then the rest. */
  async find(foldedTerms: string[]): Promise<[inName: PersonaSummary[], inText: PersonaSummary[]]> {
    const terms = foldedTerms.map(packed);
    const wider = this.#answers.filter((old) =>
      old.terms.every((part) => terms.some((term) => term.includes(part))),
    );
    const start = minBy(wider, ({ matches }) => matches.length) ?? this.#everything;
    const unchecked = terms.filter((term) => !start.terms.some((checked) => checked.includes(term)));

    const matches: Candidate[] = [];
    const inName: PersonaSummary[] = [];
    const inText: PersonaSummary[] = [];
    await inSlices(chunk(start.matches, AT_A_TIME), (candidates) => {
      for (const candidate of candidates) {
        if (!holdsAll(candidate.text, unchecked)) continue;
        matches.push(candidate);
        (holdsAll(candidate.name, terms) ? inName : inText).push(candidate.persona);
      }
    });
    if (unchecked.length) this.#answers = [{ terms, matches }, ...this.#answers].slice(0, REMEMBERED);
    return [inName, inText];
  }
}
