import { ArrowRight, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { isMature } from "../../shared/persona/rating.ts";
import { RowPortrait } from "../shelf/row-portrait.tsx";
import { Button } from "../ui/button.tsx";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./history.module.css";
import type { Change } from "./version-changes.ts";

interface ChangeCardProps {
  change: Change;
  version: PersonaDraft;
  present: PersonaDraft;
  onRestore: () => void;
}

function Picture({ draft: { body, crop }, caption }: { draft: PersonaDraft; caption: string }): ReactElement {
  const persona = { name: body.name, portrait: body.media?.portrait?.ref, crop, mature: isMature(body) };
  return (
    <figure>
      <RowPortrait persona={persona} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function ChangeCard({ change, version, present, onRestore }: ChangeCardProps): ReactElement {
  return (
    <section className={styles.change} aria-label={change.label}>
      <header>
        <h3>{change.label}</h3>
        <Button
          size="sm"
          variant="ghost"
          icon={Undo2}
          aria-label={`Restore ${change.label}`}
          onClick={onRestore}
        >
          Restore
        </Button>
      </header>
      {change.key === "media.portrait" ? (
        <div className={styles.pictures}>
          <Picture draft={version} caption="Then" />
          <ArrowRight size={16} aria-hidden />
          <Picture draft={present} caption="Now" />
        </div>
      ) : (
        <WordDiff before={change.before} after={change.after} />
      )}
    </section>
  );
}
