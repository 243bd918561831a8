import { ArrowRight, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { PortraitChoice } from "../../shared/persona/persona.ts";
import { RowPortrait } from "../shelf/row-portrait.tsx";
import { Button } from "../ui/button.tsx";
import { WordDiff } from "../ui/word-diff.tsx";
import type { Change } from "./change.ts";
import styles from "./history.module.css";

interface ChangeCardProps {
  change: Omit<Change, "restore">;
  /** What the two sides are called under their pictures. */
  sides: [string, string];
  isMature: boolean;
  action?: { label: string; run: () => void };
}

function Pictures({
  portraits,
  caption,
  mature,
}: {
  portraits: PortraitChoice[];
  caption: string;
  mature: boolean;
}): ReactElement {
  return (
    <figure>
      <div className={styles.thumbnails}>
        {portraits.map(({ ref, crop, label }) => (
          <div key={ref}>
            <RowPortrait persona={{ name: "", portrait: ref, crop, mature }} />
            <bdi>{label}</bdi>
          </div>
        ))}
        {!portraits.length && <div className={styles.none}>None</div>}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function ChangeCard({ change, sides, isMature, action }: ChangeCardProps): ReactElement {
  const { label, pictures, before, after } = change;
  return (
    <section className={styles.change} aria-label={label}>
      <header>
        <h3>{label}</h3>
        {action && (
          <Button
            size="sm"
            variant="ghost"
            icon={Undo2}
            aria-label={`${action.label} ${label}`}
            onClick={action.run}
          >
            {action.label}
          </Button>
        )}
      </header>
      {pictures ? (
        <div className={styles.pictures}>
          <Pictures portraits={pictures.before} caption={sides[0]} mature={isMature} />
          <ArrowRight size={16} aria-hidden />
          <Pictures portraits={pictures.after} caption={sides[1]} mature={isMature} />
        </div>
      ) : (
        <WordDiff before={before} after={after} />
      )}
    </section>
  );
}

export function Legend({ removed, added }: { removed: string; added: string }): ReactElement {
  return (
    <p className={styles.legend}>
      <del>{removed}</del> <ins>{added}</ins>
    </p>
  );
}
