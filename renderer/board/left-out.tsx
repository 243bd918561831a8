import { groupBy } from "es-toolkit";
import type { ReactElement } from "react";
import type { BoardFile } from "../../shared/board/board.ts";
import { Badge, type Tone, ToneIcon } from "../ui/notice.tsx";
import styles from "./left-out.module.css";

const MOST_NAMED = 12;

export function scrollToLeftOut(): void {
  document.querySelector('[data-left-out="true"]')?.scrollIntoView({ block: "center" });
}

function toneOf({ status }: BoardFile): Tone {
  return status === "error" ? "danger" : status === "skipped" ? "warning" : "info";
}

/** Files that a model will not get, or gets with a caveat. Those with one reason share a row. */
export function LeftOut({ files }: { files: BoardFile[] }): ReactElement | null {
  const rows = Object.values(
    groupBy(
      files.filter((file) => file.reason),
      (file) => `${file.status} ${file.reason}`,
    ),
  );
  if (rows.length === 0) return null;
  return (
    <ul className={styles.list}>
      {rows.map(
        ([first, ...others]) =>
          first && (
            <li key={first.name} data-left-out={first.status !== "loaded"}>
              <ToneIcon tone={toneOf(first)} />
              <div>
                <p className={styles.names}>
                  <bdi>{first.name}</bdi>
                  {others.slice(0, MOST_NAMED - 1).map(({ name }) => (
                    <span key={name}>
                      , <bdi>{name}</bdi>
                    </span>
                  ))}
                  {others.length >= MOST_NAMED && ` and ${others.length + 1 - MOST_NAMED} more`}
                </p>
                <p>{first.reason}</p>
              </div>
              {first.status !== "loaded" && <Badge>Left out</Badge>}
            </li>
          ),
      )}
    </ul>
  );
}
