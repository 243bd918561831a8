import type { ReactElement } from "react";
import { LENSES } from "../../shared/lenses/platform-fields.ts";
import type { PersonaSummary } from "../../shared/library/shelf.ts";
import { displayName } from "../../shared/library/wording.ts";
import { RowPortrait } from "../shelf/row-portrait.tsx";
import { formatMoment } from "../ui/format-moment.ts";
import { withIsolatedMacros } from "../ui/word-diff.tsx";
import styles from "./merge.module.css";

type Shown = Pick<
  PersonaSummary,
  "name" | "portrait" | "crop" | "color" | "mature" | "source" | "folder" | "updatedAt"
> & {
  subtitle?: string;
};

/** A persona with what tells it from a namesake. */
export function PersonaLine({ persona }: { persona: Shown }): ReactElement {
  const { name, subtitle, source, folder, updatedAt } = persona;
  const app = LENSES.find(({ id }) => source?.startsWith(id))?.label ?? source;
  // What tells two apart best comes first, as the end may be cut off.
  const facts = [app, folder && `In ${folder}`, `Edited ${formatMoment(updatedAt)}`];
  return (
    <span className={styles.line}>
      <RowPortrait persona={persona} width={40} />
      <span className={styles.words}>
        <span className={styles.heading}>
          <bdi className={styles.name}>{displayName(name)}</bdi>{" "}
          <bdi>{subtitle && withIsolatedMacros(subtitle)}</bdi>
        </span>
        <span className={styles.facts}>{facts.filter(Boolean).join(" · ")}</span>
      </span>
    </span>
  );
}
