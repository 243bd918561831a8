import { groupBy } from "es-toolkit";
import type { ReactElement } from "react";
import type { FileResult, PersonaOutcome, PersonaResult } from "../../shared/reports/import-report.ts";
import { Button } from "../ui/button.tsx";
import { type Tone, ToneIcon } from "../ui/notice.tsx";
import styles from "./import-dialog.module.css";
import { isHeldBack } from "./import-summary.ts";

const MOST_NAMED = 12;

const OUTCOMES: Record<PersonaOutcome, string> = {
  added: "Added",
  updated: "Updated",
  same: "Already in your library",
  different: "differs from the copy in your library.",
  character: "is a character card, not a persona.",
};

function toneOf({ error, isPicture, personas, warnings }: FileResult): Tone {
  if (isPicture || personas.some(isHeldBack)) return "info";
  return error ? "danger" : warnings.length ? "warning" : "success";
}

function names(personas: PersonaResult[]): string {
  const named = personas
    .slice(0, MOST_NAMED)
    .map(({ name }) => name)
    .join(", ");
  return personas.length > MOST_NAMED ? `${named} and ${personas.length - MOST_NAMED} more` : named;
}

export function FileRow({
  file,
  onLook,
}: {
  file: FileResult;
  onLook: (persona?: PersonaResult) => void;
}): ReactElement {
  const settled = groupBy(
    file.personas.filter((persona) => !isHeldBack(persona)),
    ({ outcome }) => outcome,
  );
  return (
    <li className={styles.file}>
      <ToneIcon tone={toneOf(file)} />
      <div className={styles.details}>
        <p className={styles.heading}>
          <strong>
            <bdi>{file.name}</bdi>
          </strong>
          <span>{file.formatLabel}</span>
        </p>
        {Object.entries(settled).map(([outcome, personas]) => (
          <p key={outcome}>
            {OUTCOMES[outcome as PersonaOutcome]}: <bdi>{names(personas)}</bdi>
          </p>
        ))}
        {file.lorebook && <p>Stored as the lorebook “{file.lorebook}”.</p>}
        {file.personas
          .filter(isHeldBack)
          .slice(0, MOST_NAMED)
          .map((persona) => (
            <p key={persona.key} className={styles.question}>
              <span>
                <bdi>{persona.name}</bdi> {OUTCOMES[persona.outcome]}
              </span>
              <Button size="sm" onClick={() => onLook(persona)}>
                {persona.outcome === "character" ? "Use as a persona…" : "Compare…"}
              </Button>
            </p>
          ))}
        {file.error && (
          <p className={styles.question}>
            <span>{file.error}</span>
            {file.isPicture && (
              <Button size="sm" onClick={() => onLook()}>
                Use as a portrait…
              </Button>
            )}
          </p>
        )}
        {file.warnings.slice(0, MOST_NAMED).map((warning) => (
          <p key={warning} className={styles.warning}>
            {warning}
          </p>
        ))}
      </div>
    </li>
  );
}
