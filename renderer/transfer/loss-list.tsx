import { groupBy, uniq } from "es-toolkit";
import type { ReactElement } from "react";
import type { ExportOffers } from "../../shared/export-plan.ts";
import { countOf } from "../../shared/library-wording.ts";
import type { Loss, LossKind } from "../../shared/losses.ts";
import { type Tone, ToneIcon } from "../ui/notice.tsx";
import { Checkbox } from "../ui/toggles.tsx";
import styles from "./export-dialog.module.css";

const MOST_NAMED = 3;
const MOST_LINES = 60;

const GROUPS: { title: string; tone: Tone; kinds: LossKind[] }[] = [
  { title: "Stays behind", tone: "warning", kinds: ["dropped"] },
  { title: "Arrives differently", tone: "info", kinds: ["folded", "moved", "changed"] },
];

function whom(losses: Loss[]): string {
  return losses.length > MOST_NAMED
    ? countOf(losses.length)
    : uniq(losses.map(({ persona }) => persona)).join(", ");
}

/** With several personas, each sentence is given once, with whom it concerns. */
export function LossList({ report, isMany }: { report: Loss[]; isMany: boolean }): ReactElement {
  const kept = uniq(report.filter(({ kind }) => kind === "kept").map(({ label }) => label));
  const isWhole = report.every(({ kind }) => kind === "kept");
  return (
    <>
      {GROUPS.map(({ title, tone, kinds }) => {
        const lines = Object.entries(
          groupBy(
            report.filter(({ kind }) => kinds.includes(kind)),
            ({ message }) => message,
          ),
        );
        return (
          lines.length > 0 && (
            <section key={title} aria-label={title} className={styles.losses}>
              <h4>
                <ToneIcon tone={tone} />
                {title}
              </h4>
              <ul>
                {lines.slice(0, MOST_LINES).map(([message, losses]) => (
                  <li key={message}>
                    {message}
                    {isMany && <bdi className={styles.whom}>{whom(losses)}</bdi>}
                  </li>
                ))}
                {lines.length > MOST_LINES && (
                  <li>And {lines.length - MOST_LINES} more. Export fewer at once to see them all.</li>
                )}
              </ul>
            </section>
          )
        );
      })}
      {kept.length > 0 && (
        <section aria-label="Arrives as it is" className={styles.losses}>
          <h4>
            <ToneIcon tone="success" />
            {isWhole ? "Nothing is lost" : "Arrives as it is"}
          </h4>
          <p>{kept.slice(0, MOST_LINES).join(", ")}.</p>
        </section>
      )}
    </>
  );
}

export const NO_OPTIONS: ExportOffers = { appendExtras: false, spellOutPronouns: false };

interface OfferProps {
  offers: ExportOffers;
  options: ExportOffers;
  onChange: (options: ExportOffers) => void;
}

export function Offers({ offers, options, onChange }: OfferProps): ReactElement | null {
  if (!offers.appendExtras && !offers.spellOutPronouns) return null;
  return (
    <div className={styles.offers}>
      {offers.appendExtras && (
        <Checkbox
          label="Add the prompt text that would stay behind"
          hint="Add-ons, a scenario and the like go at the end of the text."
          checked={options.appendExtras}
          onChange={(appendExtras) => onChange({ ...options, appendExtras })}
        />
      )}
      {offers.spellOutPronouns && (
        <Checkbox
          label="Spell out pronoun macros"
          hint="This app has no {{sub}} or {{poss}}, so the words are written instead."
          checked={options.spellOutPronouns}
          onChange={(spellOutPronouns) => onChange({ ...options, spellOutPronouns })}
        />
      )}
    </div>
  );
}
