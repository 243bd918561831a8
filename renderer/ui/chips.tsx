import { partition, uniqBy } from "es-toolkit";
import { X } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from "react";
import buttons from "./button.module.css";
import styles from "./chips.module.css";
import { classNames } from "./class-names.ts";
import { useFieldLink } from "./inputs.tsx";
import { toast } from "./toast.ts";

interface ChipsProps {
  label: string;
  values: readonly string[];
  onChange: (values: string[]) => void;
  placeholder?: string;
  suggestions?: readonly string[];
  /** Of one chip. A longer text stays in the box, to be shortened. */
  maxLength?: number;
  /** No box around it, for use inside a bar. */
  plain?: boolean;
  /** For chips that may hold a comma. */
  split?: (text: string) => string[];
  /** “Rose” and “rose” are two chips. */
  matchesCase?: boolean;
  autoFocus?: boolean;
}

const SEPARATOR = /[,，、،\n]/;

/** A list of short texts. Enter, a comma or leaving the box adds what was typed. */
export function Chips({
  label,
  values,
  onChange,
  placeholder,
  suggestions,
  maxLength = Number.POSITIVE_INFINITY,
  plain,
  split = (text) => text.split(SEPARATOR),
  matchesCase,
  autoFocus,
}: ChipsProps): ReactElement {
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();

  function add(text: string): void {
    const compared = (value: string): string => (matchesCase ? value : value.toLowerCase());
    const known = new Set(values.map(compared));
    const [parts, tooLong] = partition(
      split(text).map((part) => part.trim()),
      (part) => part.length <= maxLength,
    );
    const added = uniqBy(parts, compared).filter((part) => part && !known.has(compared(part)));
    setTyped(tooLong.join(", "));
    if (tooLong.length) toast(`${label} can have at most ${maxLength} characters each.`, { tone: "warning" });
    // "noir" joins the "Noir" that exists, rather than standing beside it.
    const asSuggested = (part: string): string =>
      suggestions?.includes(part)
        ? part
        : (suggestions?.find((value) => value.toLowerCase() === part.toLowerCase()) ?? part);
    if (added.length) onChange([...values, ...added.map(asSuggested)]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const endsChip = event.key === "," && !split(`${typed},`).at(-1)?.endsWith(",");
    if (typed && (event.key === "Enter" || endsChip)) {
      event.preventDefault();
      add(typed);
    }
    if (event.key === "Backspace" && !typed && !event.repeat && values.length) onChange(values.slice(0, -1));
  }

  return (
    <div className={classNames(styles.chips, !plain && styles.boxed)}>
      {[...new Set(values)].map((value) => (
        <span key={value} className={styles.chip}>
          <bdi>{value}</bdi>
          <button
            type="button"
            className={buttons.inline}
            aria-label={`Remove ${value}`}
            onClick={() => {
              onChange(values.filter((other) => other !== value));
              input.current?.focus();
            }}
          >
            <X size={12} aria-hidden />
          </button>
        </span>
      ))}
      <input
        ref={input}
        // biome-ignore lint/a11y/noAutofocus: only where the box is what a dialog is for
        autoFocus={autoFocus}
        data-scratch
        dir="auto"
        aria-label={label}
        placeholder={placeholder}
        list={suggestions && listId}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => add(typed)}
        {...useFieldLink()}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions
            .filter((value) => !values.includes(value))
            .map((value) => (
              <option key={value} value={value} />
            ))}
        </datalist>
      )}
    </div>
  );
}
