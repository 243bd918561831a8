import { differenceBy, groupBy, partition, uniq } from "es-toolkit";
import type { ReactElement, ReactNode } from "react";
import type { Loss, LossKind } from "../../shared/lenses/losses.ts";
import { countOf } from "../../shared/library/wording.ts";
import { lossLines } from "../preview/loss-lines.ts";
import { type Tone, ToneIcon } from "../ui/notice.tsx";
import styles from "./export-dialog.module.css";

const MOST_NAMED = 3;
const MOST_LINES = 60;

const GROUPS: { title: string; tone: Tone; kinds: LossKind[] }[] = [
  { title: "Stays behind", tone: "warning", kinds: ["dropped"] },
  { title: "Arrives differently", tone: "info", kinds: ["folded", "moved", "changed"] },
];

interface Line {
  text: string;
  whom: string;
}

function whom(losses: Loss[]): string {
  return losses.length > MOST_NAMED
    ? countOf(losses.length)
    : uniq(losses.map(({ persona }) => persona)).join(", ");
}

/** Each sentence once, with whom it concerns. */
function linesFor(losses: Loss[]): Line[] {
  const repeats = Object.values(groupBy(losses, ({ message }) => message));
  return Object.values(groupBy(repeats, (same) => `for ${whom(same)}`)).flatMap((alike) =>
    lossLines(alike.flatMap((same) => same.slice(0, 1))).map(({ subject, rest }) => ({
      text: subject + rest,
      whom: whom(alike[0] ?? []),
    })),
  );
}

function LossGroup({
  title,
  tone,
  children,
}: {
  title: string;
  tone: Tone;
  children: ReactNode;
}): ReactElement {
  return (
    <section aria-label={title} className={styles.losses}>
      <h4>
        <ToneIcon tone={tone} />
        {title}
      </h4>
      {children}
    </section>
  );
}

export function LossList({ report, isMany }: { report: Loss[]; isMany: boolean }): ReactElement {
  const [whole, altered] = partition(report, ({ kind }) => kind === "kept");
  const kept = uniq(
    differenceBy(whole, altered, ({ persona, label }) => `${persona} ${label}`).map(({ label }) => label),
  );
  const isWhole = !altered.length;
  return (
    <>
      {GROUPS.map(({ title, tone, kinds }) => {
        const lines = linesFor(report.filter(({ kind }) => kinds.includes(kind)));
        return (
          lines.length > 0 && (
            <LossGroup key={title} title={title} tone={tone}>
              <ul>
                {lines.slice(0, MOST_LINES).map((line) => (
                  <li key={line.text}>
                    {line.text}
                    {isMany && <bdi className={styles.whom}>{line.whom}</bdi>}
                  </li>
                ))}
                {lines.length > MOST_LINES && (
                  <li>And {lines.length - MOST_LINES} more. Export fewer at once to see them all.</li>
                )}
              </ul>
            </LossGroup>
          )
        );
      })}
      {kept.length > 0 && (
        <LossGroup title={isWhole ? "Nothing is lost" : "Arrives as it is"} tone="success">
          <p>{kept.slice(0, MOST_LINES).join(", ")}.</p>
        </LossGroup>
      )}
    </>
  );
}
