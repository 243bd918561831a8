import { ArrowRight } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { thumbnailUrl } from "../../shared/ipc/asset-urls.ts";
import type { MergePreview } from "../../shared/merge/merge.ts";
import type { LorebookPreview } from "../../shared/merge/merge-lorebook.ts";
import type { PortraitChoice } from "../../shared/persona/persona.ts";
import type { Change } from "../history/change.ts";
import { changesBetween } from "../history/version-changes.ts";
import { lorebookChanges } from "../lorebooks/lorebook-changes.ts";
import { Portrait } from "../ui/portrait.tsx";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./conflict.module.css";

/** A picture that is new to the persona is `theirPicture`, where the library does not hold it yet. */
function Pictures({
  before,
  after,
  theirPicture,
}: NonNullable<Change["pictures"]> & { theirPicture?: string }): ReactElement {
  const shown = ({ ref, crop }: PortraitChoice, index: number): ReactElement => {
    const isNew = !before.some((own) => own.ref === ref);
    return (
      <Portrait
        key={String(index)}
        name=""
        width={72}
        src={(isNew && theirPicture) || thumbnailUrl(ref, { edge: 128, crop })}
      />
    );
  };
  return (
    <dd className={styles.pictures}>
      {before.length ? before.map(shown) : "None"}
      <ArrowRight size={16} role="img" aria-label="becomes" />
      {after.length ? after.map(shown) : "None"}
    </dd>
  );
}

interface QuietChangesProps {
  preview: MergePreview | LorebookPreview;
  theirPicture?: string;
  /** A change that the fields do not show. */
  note?: string;
  /** Said when there is neither a change nor a conflict. */
  whenNone: string;
}

/** What a merge brings without asking. */
export function QuietChanges({
  preview,
  theirPicture,
  note,
  whenNone,
}: QuietChangesProps): ReactElement | null {
  const { conflicts } = preview;
  const changes = useMemo(
    () =>
      "isLorebook" in preview
        ? lorebookChanges(preview.ours, preview.draft)
        : changesBetween(preview.ours, preview.draft),
    [preview],
  );
  if (!changes.length && !note) return conflicts.length ? null : <p className={styles.context}>{whenNone}</p>;
  const title = conflicts.length ? "Merges without a conflict" : "What changes";
  return (
    <section aria-label={title} className={styles.section}>
      <h3>{title}</h3>
      <dl className={styles.quiet}>
        {changes.map(({ key, label, before, after, pictures }) => (
          <div key={key}>
            <dt>{label}</dt>
            {pictures ? (
              <Pictures {...pictures} theirPicture={theirPicture} />
            ) : (
              <dd>
                {before === after ? "Their contents change." : <WordDiff before={before} after={after} />}
              </dd>
            )}
          </div>
        ))}
        {note && (
          <div>
            <dt>Kept for the app</dt>
            <dd>{note}</dd>
          </div>
        )}
      </dl>
    </section>
  );
}
