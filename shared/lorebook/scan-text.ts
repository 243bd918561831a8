/** The text that keys are looked for in: the chat, and then the texts of the entries that fire. */
import { needlesOf, patternOf } from "./key-patterns.ts";
import type { Candidate, PatternRunner } from "./scan-types.ts";
import { WordFinder } from "./word-finder.ts";

/** Where a key was first seen. */
export interface Sighting {
  /** 1 is the latest message. */
  message?: number;
  lore?: Candidate;
  /** A fired entry whose text recursion did not search. */
  unsearched?: Candidate;
}

interface Word {
  anywhere: Sighting;
  whole: Sighting;
  /** Entries to look at again when it turns up. */
  entries: Candidate[];
  /** Patterns that cannot match before it does. */
  patterns: Pattern[];
}

interface Pattern {
  pattern: RegExp;
  depth: number;
  seen: Sighting;
  entries: Candidate[];
  isStopped?: boolean;
}

/** One key of one entry. */
export interface WatchedKey {
  key: string;
  /** As the entry asks for it. */
  seen: Sighting;
  /** The same with one condition waived, which tells why it was missed. */
  inAnyCase?: Sighting;
  inAnyWord?: Sighting;
  atAnyDepth?: Sighting;
  pattern?: Pick<Pattern, "isStopped">;
}

/** SillyTavern puts this before each message, and patterns are written to it. */
const MARK = "\x01";
/** Up to this much fired text, patterns search it together with the chat. Then each text alone, to stay linear. */
const JOINED_LORE = 8000;

/** Only ASCII joins a word, so a key in a script without spaces is found inside a sentence. */
const isWordUnit = (unit = ""): boolean => /\w/.test(unit);

export class ScanText {
  readonly #chat: string[];
  readonly #run: PatternRunner;
  readonly #words = { cased: new Map<string, Word>(), folded: new Map<string, Word>() };
  readonly #patterns = new Map<string, Pattern>();
  readonly #withoutNeedles: Pattern[] = [];
  /** The patterns that might match the text so far. */
  readonly #live = new Set<Pattern>();
  readonly #chatTexts = new Map<number, string>();
  #finders?: Record<"cased" | "folded", WordFinder<Word>>;
  #lore = "";
  readonly #loreStarts: [start: number, entry: Candidate][] = [];

  /** `chat` has the latest message first. */
  constructor(chat: string[], run: PatternRunner) {
    this.#chat = chat;
    this.#run = run;
  }

  /** Every key is watched before any text is read. */
  watch(key: string, entry: Candidate): WatchedKey {
    const pattern = patternOf(key);
    if (pattern === "too-long") return { key, seen: {}, pattern: { isStopped: true } };
    if (pattern instanceof RegExp) {
      const own = this.#pattern(pattern, entry.scanDepth);
      own.entries.push(entry);
      return { key, seen: own.seen, atAnyDepth: this.#pattern(pattern, Infinity).seen, pattern: own };
    }
    const folded = this.#word("folded", key.toLowerCase());
    const word = entry.caseSensitive ? this.#word("cased", key) : folded;
    word.entries.push(entry);
    // A phrase is found anywhere, whatever the setting.
    const how = entry.matchWholeWords && !/\s/.test(key) ? "whole" : "anywhere";
    return { key, seen: word[how], atAnyDepth: word[how], inAnyCase: folded[how], inAnyWord: word.anywhere };
  }

  #word(kind: "cased" | "folded", text: string): Word {
    const word = this.#words[kind].get(text) ?? { anywhere: {}, whole: {}, entries: [], patterns: [] };
    this.#words[kind].set(text, word);
    return word;
  }

  #pattern(pattern: RegExp, scanDepth: number): Pattern {
    const depth = Math.max(0, Math.min(scanDepth, this.#chat.length || 1));
    const known = this.#patterns.get(`${depth}${pattern}`);
    if (known) return known;
    const made = { pattern, depth, seen: {}, entries: [] };
    this.#patterns.set(`${depth}${pattern}`, made);
    const needles = needlesOf(pattern);
    for (const needle of needles ?? []) this.#word("folded", needle).patterns.push(made);
    if (!needles) this.#withoutNeedles.push(made);
    return made;
  }

  /** Records the words in one text. Gives the patterns that it might match, and adds to `changed`. */
  #read<Place extends keyof Sighting>(
    text: string,
    place: Place,
    source: Sighting[Place],
    changed?: Set<Candidate>,
  ): Pattern[] {
    this.#finders ??= {
      cased: new WordFinder(this.#words.cased),
      folded: new WordFinder(this.#words.folded),
    };
    const found = new Set<Word>();
    const search = (finder: WordFinder<Word>, within: string): void =>
      finder.search(within, (word, start, end) => {
        found.add(word);
        if (word.whole[place]) return;
        const isWhole = !isWordUnit(within[start - 1]) && !isWordUnit(within[end]);
        if (isWhole || !word.anywhere[place]) for (const entry of word.entries) changed?.add(entry);
        word.anywhere[place] ??= source;
        if (isWhole) word.whole[place] = source;
      });
    search(this.#finders.folded, text.toLowerCase());
    if (this.#words.cased.size) search(this.#finders.cased, text);
    return [...new Set([...found].flatMap(({ patterns }) => patterns)), ...this.#withoutNeedles];
  }

  #chatTo(depth: number): string {
    const text =
      this.#chatTexts.get(depth) ?? (depth ? MARK + this.#chat.slice(0, depth).join(`\n${MARK}`) : "");
    this.#chatTexts.set(depth, text);
    return text;
  }

  /** Searches the chat and the fired text as one. A pattern that ends in `$` can stop matching as that grows. */
  #searchJoined(changed?: Set<Candidate>): void {
    const patterns = [...this.#live].filter(({ isStopped }) => !isStopped);
    const ends = this.#run(
      patterns.map(({ pattern, depth }) => ({
        pattern,
        text: depth ? this.#chatTo(depth) + this.#lore : "",
      })),
    );
    patterns.forEach((own, index) => {
      const end = ends[index];
      const inLore = typeof end === "number" ? end - this.#chatTo(own.depth).length : undefined;
      own.isStopped = end === "stopped";
      own.seen.message = inLore !== undefined && inLore <= 0 ? own.depth : undefined;
      own.seen.lore = this.#loreStarts.findLast(([start]) => start < (inLore ?? 0))?.[1];
      for (const entry of own.entries) changed?.add(entry);
    });
  }

  readChat(): void {
    for (const own of this.#withoutNeedles) this.#live.add(own);
    this.#chat.forEach((text, index) => {
      for (const own of this.#read(text, "message", index + 1)) this.#live.add(own);
    });
    this.#searchJoined();
  }

  /** Adds the texts of one round. Gives the entries whose keys they touch. */
  readLore(entries: Candidate[]): Set<Candidate> {
    const changed = new Set<Candidate>();
    if (!entries.map(({ content }) => content).join("\n")) return changed;
    const alone: { own: Pattern; entry: Candidate }[] = [];
    const before = this.#lore.length;
    entries.forEach((entry, index) => {
      const patterns = this.#read(entry.content, "lore", entry, changed);
      if (this.#lore.length < JOINED_LORE) {
        this.#loreStarts.push([this.#lore.length, entry]);
        this.#lore += `\n${index ? "" : MARK}${entry.content}`;
        for (const own of patterns) this.#live.add(own);
      } else for (const own of patterns) if (own.depth && !own.seen.lore) alone.push({ own, entry });
    });
    if (this.#lore.length > before) this.#searchJoined(changed);
    const ends = this.#run(
      alone.map(({ own, entry }) => ({ pattern: own.pattern, text: `\n${entry.content}` })),
    );
    alone.forEach(({ own, entry }, index) => {
      own.isStopped ||= ends[index] === "stopped";
      if (typeof ends[index] !== "number" || own.seen.lore) return;
      own.seen.lore = entry;
      for (const user of own.entries) changed.add(user);
    });
    return changed;
  }

  /** These fire nothing, but they explain why an entry did not. */
  readUnsearched(entries: Candidate[]): void {
    for (const entry of entries) this.#read(entry.content, "unsearched", entry);
  }
}
