import { isFilled } from "../../shared/persona/body-fields.ts";
import { parseJson } from "./json-text.ts";
import { isRecord, type JsonPath, matchKey } from "./patch.ts";

/**
 * A place in a parsed file, read the way people really save things: a number may be text, a list may be
 * one comma-separated string, and null is absent. What cannot be understood leaves a warning.
 */
export class Wire {
  readonly value: unknown;
  readonly path: JsonPath;
  readonly warnings: Set<string>;

  constructor(value: unknown, path: JsonPath = [], warnings: Set<string> = new Set()) {
    this.value = value;
    this.path = path;
    this.warnings = warnings;
  }

  get(...keys: string[]): Wire {
    return keys.reduce<Wire>((parent, wanted) => {
      const record = isRecord(parent.value) ? parent.value : {};
      const key = matchKey(record, wanted);
      return parent.child(key, Object.hasOwn(record, key) ? record[key] : undefined);
    }, this);
  }

  private child(key: string | number, value: unknown): Wire {
    return new Wire(value, [...this.path, key], this.warnings);
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isObject(): boolean {
    return isRecord(this.value);
  }

  /** Whether any of the keys is there, even as null. */
  has(...keys: string[]): boolean {
    return keys.some((key) => this.get(key).value !== undefined);
  }

  is(...keywords: string[]): boolean {
    const word = typeof this.value === "string" ? this.value.trim().toLowerCase() : undefined;
    return keywords.some((keyword) => keyword.toLowerCase() === word);
  }

  /** This place, unless it is absent. */
  or(other: Wire): Wire {
    return this.exists ? this : other;
  }

  private unreadable(expected: string): undefined {
    if (isFilled(this.value))
      this.warnings.add(`“${this.path.join(".")}” is not ${expected}, so it was not read.`);
    return undefined;
  }

  text(): string | undefined {
    const { value } = this;
    if (typeof value === "string") return value;
    if (typeof value === "number") return String(value);
    if (Array.isArray(value) && value.every((line) => typeof line === "string")) return value.join("\n");
    return this.unreadable("text");
  }

  trimmed(): string | undefined {
    return this.text()?.trim() || undefined;
  }

  number(): number | undefined {
    const number = typeof this.value === "string" && isFilled(this.value) ? Number(this.value) : this.value;
    return typeof number === "number" && Number.isFinite(number) ? number : this.unreadable("a number");
  }

  flag(): boolean | undefined {
    if (this.value === true || this.value === 1 || this.is("true", "yes", "1")) return true;
    if (this.value === false || this.value === 0 || this.is("false", "no", "0")) return false;
    return this.unreadable("true or false");
  }

  /** The meaning of a keyword or a numbered setting. A meaning's own name is accepted in place of its code. */
  choice<Meaning extends string>(meanings: Readonly<Record<string, Meaning>>): Meaning | undefined {
    const typed = this.trimmed()?.toLowerCase();
    if (typed === undefined) return undefined;
    const match = Object.entries(meanings).find(
      ([code, meaning]) => code === typed || Number(code) === Number(typed) || meaning === typed,
    );
    return match ? match[1] : this.unreadable("a known setting");
  }

  items(): Wire[] {
    if (Array.isArray(this.value)) return this.value.map((item, index) => this.child(index, item));
    return this.isObject && isFilled(this.value) ? [this] : (this.unreadable("a list") ?? []);
  }

  entries(): [string, Wire][] {
    const members = Object.entries(isRecord(this.value) ? this.value : {});
    return members.map(([key, value]) => [key, this.child(key, value)]);
  }

  words(): string[] {
    const { value } = this.decoded();
    const words =
      typeof value === "string"
        ? value.split(",")
        : this.decoded()
            .items()
            .map((item) => item.text());
    return words.flatMap((word) => word?.trim() || []);
  }

  /** Databases hand out nested values as JSON inside a string. */
  decoded(): Wire {
    if (typeof this.value !== "string" || !/^\s*(\{\s*["}]|\[\s*["{\]])/.test(this.value)) return this;
    try {
      return new Wire(parseJson(this.value), this.path, this.warnings);
    } catch {
      return this;
    }
  }
}
