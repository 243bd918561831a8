import { groupBy } from "es-toolkit";
import type { ReactElement } from "react";
import type { BoardFile } from "../../shared/board/board.ts";
import { Badge, type Tone, ToneIcon } from "../ui/notice.tsx";
import styles from "./faults.module.css";

export function scrollToFaults(): void {
  document.querySelector('[data-fault="true"]')?.scrollIntoView({ block: "center" });
}

function toneOf({ status }: BoardFile): Tone {
  return status === "error" ? "danger" : status === "skipped" ? "warning" : "info";
}

/** Files that a model will not get, or gets with a caveat. Those with one reason share a row. */
export function Faults({ files }: { files: BoardFile[] }): ReactElement | null {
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
            <li key={first.key} data-fault={first.status !== "loaded"}>
              <ToneIcon tone={toneOf(first)} />
              <div>
                <p className={styles.names}>
                  <bdi>{first.name}</bdi>
                  {others.map(({ key, name }) => (
                    <span key={key}>
                      , <bdi>{name}</bdi>
                    </span>
                  ))}
                </p>
                <p>{first.reason}</p>
              </div>
              {first.status !== "loaded" && <Badge>Not sent</Badge>}
            </li>
          ),
      )}
    </ul>
  );
}
