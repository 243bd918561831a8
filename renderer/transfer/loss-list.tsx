import { compact, differenceBy, groupBy, partition, uniq } from "es-toolkit";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { type Loss, sentenceOf } from "../../shared/lenses/losses.ts";
import { countOf, withVariantName } from "../../shared/library/wording.ts";
import { lossLines } from "../preview/loss-lines.ts";
import { Button } from "../ui/button.tsx";
import { type Tone, ToneIcon } from "../ui/notice.tsx";
import styles from "./export-dialog.module.css";
import { FirstFew, Openable } from "./openable.tsx";

const MOST_NAMED = 3;
const MOST_LINES = 60;

/** It is in the file, and yet the model does not get it as it was written. */
const isUnused = ({ field }: Loss): boolean => field === "prompt";
const isDropped = ({ kind }: Loss): boolean => kind === "dropped";
const isAltered = (loss: Loss): boolean => loss.kind !== "kept" && !isDropped(loss) && !isUnused(loss);

const GROUPS: { title: string; tone: Tone; has: (loss: Loss) => boolean }[] = [
  { title: "Arrives, but is not used", tone: "warning", has: isUnused },
  { title: "Stays behind", tone: "warning", has: isDropped },
  { title: "Arrives differently", tone: "info", has: isAltered },
];

interface Line {
  text: string;
  /** The names of the personas that it concerns. */
  names: string[];
}

const namesIn = (losses: Loss[] = []): string[] =>
  losses.map(({ persona, variant }) => withVariantName(persona, variant));

/** Each sentence once, with whom it concerns. */
function linesFor(losses: Loss[]): Line[] {
  const repeats = Object.values(groupBy(losses, sentenceOf));
  return Object.values(groupBy(repeats, (same) => JSON.stringify(namesIn(same)))).flatMap((alike) =>
    lossLines(alike.flatMap((same) => same.slice(0, 1))).map(({ subject, predicate }) => ({
      text: `${subject} ${predicate}`,
      names: namesIn(alike[0]),
    })),
  );
}

function Whom({ names }: { names: string[] }): ReactElement {
  if (names.length <= MOST_NAMED) return <bdi className={styles.whom}>{uniq(names).join(", ")}</bdi>;
  return <Openable label={countOf(names.length)}>{() => <bdi>{names.join(", ")}</bdi>}</Openable>;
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
      <div>{children}</div>
    </section>
  );
}

export function LossList({ report, isMany }: { report: Loss[]; isMany: boolean }): ReactElement {
  const [whole, altered] = partition(report, ({ kind }) => kind === "kept");
  const kept = uniq(
    differenceBy(whole, altered, ({ persona, label }) => `${persona} ${label}`).map(({ label }) => label),
  );
  const copies = uniq(namesIn(report)).length;
  const isWhole = !altered.length;
  return (
    <>
      {GROUPS.map(({ title, tone, has }) => {
        const lines = linesFor(report.filter(has));
        return (
          lines.length > 0 && (
            <LossGroup key={title} title={title} tone={tone}>
              <FirstFew
                most={MOST_LINES}
                items={lines.map(({ text, names }) => (
                  <Fragment key={text}>
                    {text}
                    {(isMany || uniq(names).length < copies) && <Whom names={names} />}
                  </Fragment>
                ))}
              />
            </LossGroup>
          )
        );
      })}
      {kept.length > 0 && (
        <LossGroup title={isWhole ? "Nothing is lost" : "Arrives as it is"} tone="success">
          <p>{kept.join(", ")}.</p>
        </LossGroup>
      )}
    </>
  );
}

/** For the dialog's footer, since in a small window the list itself is below the fold. */
export function LossReminder({ report }: { report: Loss[] }): ReactElement | null {
  const [dropped, unused] = [isDropped, isUnused].map(
    (has) => uniq(report.filter(has).map(sentenceOf)).length,
  );
  const warnings = compact([
    dropped && `${countOf(dropped, "thing")} will stay behind`,
    unused && `${dropped ? unused : countOf(unused, "thing")} will not be used`,
  ]);
  if (!warnings.length) return null;
  const showList = (): void =>
    document.querySelector(`.${styles.losses}`)?.scrollIntoView({ block: "nearest" });
  return (
    <Button variant="ghost" className={styles.reminder} onClick={showList}>
      <ToneIcon tone="warning" />
      {warnings.join(", and ")}
    </Button>
  );
}
