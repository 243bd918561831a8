import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactElement, type ReactNode, useRef } from "react";
import { countOfEntries, displayName, withVariantName } from "../../shared/library/wording.ts";
import { Button } from "../ui/button.tsx";
import { type Tone, ToneIcon } from "../ui/notice.tsx";
import styles from "./import-dialog.module.css";
import { type Entry, type EntryKind, subjectOf } from "./import-results.ts";

const ROW_HEIGHT = 58;

const TONES: Partial<Record<EntryKind, Tone>> = {
  different: "info",
  character: "info",
  guess: "info",
  picture: "info",
  failed: "danger",
  warning: "warning",
};
const OUTCOMES: Partial<Record<EntryKind, string>> = {
  added: "Added",
  updated: "Updated",
  same: "Already in your library",
};

interface RowActions {
  /** The entries that are being updated. */
  busyIds?: string[];
  onLook: (entry: Entry) => void;
  onUpdate: (entry: Entry) => void;
}

function remarkOn(entry: Entry): ReactNode {
  const { kind, file, lorebook, warning } = entry;
  const subject = subjectOf(entry);
  if (kind === "guess") return "A text that may be a persona.";
  if (kind === "character") return "A character card, not a persona.";
  if (kind !== "different" || !subject) return warning ?? (!subject && file.error);
  if (subject.isLikeness)
    return (
      <>
        Looks like your <bdi>{displayName(subject.name)}</bdi>. Is it the same{" "}
        {lorebook ? "lorebook" : "persona"}?
      </>
    );
  return subject.conflicts?.length
    ? "Changed both there and here. You choose what stays."
    : "Changed there. Your own edits stay.";
}

function Row({ entry, busyIds, onLook, onUpdate }: RowActions & { entry: Entry }): ReactElement {
  const { id, kind, file, lorebook } = entry;
  const subject = subjectOf(entry);
  const name = subject && withVariantName(displayName(subject.name), entry.persona?.variant);
  const look = (label: string): ReactElement => (
    <Button size="sm" onClick={() => onLook(entry)}>
      {label}
    </Button>
  );
  const remark = remarkOn(entry);
  return (
    <>
      <ToneIcon tone={TONES[kind] ?? "success"} />
      <div className={styles.details}>
        <strong>
          <bdi>{name || file.name}</bdi>
        </strong>
        {remark && <p>{remark}</p>}
        {name && (
          <p className={styles.path} title={file.path}>
            <bdi>{file.name}</bdi> ·{" "}
            {lorebook ? `Lorebook, ${countOfEntries(lorebook.entryCount)}` : file.formatLabel}
          </p>
        )}
      </div>
      <div className={styles.buttons}>
        {OUTCOMES[kind]}
        {kind === "character" && look("Use as a persona…")}
        {kind === "guess" && look("Look…")}
        {kind === "picture" && look("Use as a portrait…")}
        {kind === "different" && (
          <>
            {look("Compare…")}
            <Button size="sm" busy={busyIds?.includes(id)} onClick={() => onUpdate(entry)}>
              {subject?.isLikeness ? "Yes, update" : "Update"}
              {subject?.conflicts?.length ? "…" : ""}
            </Button>
          </>
        )}
      </div>
    </>
  );
}

/** Every result. Only those near the view are built. */
export function ResultList({ entries, ...actions }: RowActions & { entries: Entry[] }): ReactElement {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 24,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={scroller} aria-label="Results" className={styles.scroller} tabIndex={0}>
      <ul className={styles.entries} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start, key }) => (
          <li
            key={key}
            ref={list.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={entries.length}
            className={styles.entry}
            style={{ top: start }}
          >
            <Row entry={entries[index] as Entry} {...actions} />
          </li>
        ))}
      </ul>
    </section>
  );
}
