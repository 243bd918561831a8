import { upperFirst } from "es-toolkit";
import { isFilled } from "../persona/body-fields.ts";
import { isSameName } from "../persona/named.ts";
import type { SectionName } from "../persona/persona.ts";
import { type Detail, isBlockLabel, readDetail, readLabel } from "./section-labels.ts";

/** More than this is a sentence about the detail, which a one-line field would not hold well. */
const SHORT_VALUE = /^[^\n:：]{1,40}$/;

/** What the persona has before a split. */
export interface Known extends Partial<Record<Detail, string>> {
  name?: string;
}

/** Receives the pieces that the readers of each style take out of a text. */
export class Sorter {
  readonly sections: Partial<Record<SectionName, string>> = {};
  readonly details: Partial<Record<Detail, string>> = {};
  readonly blocks: { label: string; text: string }[] = [];
  readonly name: string;
  readonly #known: Known;

  constructor(known: Known) {
    this.#known = known;
    this.name = known.name ?? "";
  }

  addToSection(section: SectionName, text: string): void {
    if (isFilled(text))
      this.sections[section] = [this.sections[section], text.trim()].filter(Boolean).join("\n");
  }

  /** A block's label is not sent, so `text` has to hold it too. */
  addBlock(typed: string, text: string): void {
    const label = upperFirst(typed.replace(/[*_:：]/g, " ").trim());
    const twin = this.blocks.find((block) => isSameName(block.label, label));
    if (twin) twin.text += `\n${text.trim()}`;
    else this.blocks.push({ label, text: text.trim() });
  }

  /** False when the label is no detail's, or its field could not take the value without losing words. */
  takeDetail(label: string, typed: string): boolean {
    const detail = readDetail(label);
    const value = typed.trim().replace(/\s*[.,;|]$/, "");
    if (!detail || !SHORT_VALUE.test(value)) return false;
    const present = this.details[detail] ?? this.#known[detail];
    if (isFilled(present) && present?.trim() !== value) return false;
    this.details[detail] = value;
    return true;
  }

  /** Sorts a value by its label. False when it has to stay in the text. */
  take(typed: string, value: string, { makesBlocks = true } = {}): boolean {
    if (!value.trim()) return false;
    if (this.takeDetail(typed, value)) return true;
    const label = readLabel(typed);
    const labelled = `${typed.trim()}:${value.startsWith("\n") ? value : ` ${value.trim()}`}`;
    if (label) this.addToSection(label.section, label.isSynonym ? value : labelled);
    else if (makesBlocks && isBlockLabel(typed, this.name)) this.addBlock(typed, labelled);
    else return false;
    return true;
  }
}
