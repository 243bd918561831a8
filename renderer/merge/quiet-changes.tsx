import { ArrowRight } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { thumbnailUrl } from "../../shared/ipc/asset-urls.ts";
import type { MergePreview } from "../../shared/merge/merge.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { Portrait } from "../ui/portrait.tsx";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./conflict.module.css";
import { mergeChanges } from "./merge-changes.ts";

function Picture({ draft: { body, crop }, src }: { draft: PersonaDraft; src?: string }): ReactElement {
  const ref = body.media?.portrait?.ref;
  return (
    <Portrait name={body.name} width={72} src={src ?? (ref && thumbnailUrl(ref, { edge: 128, crop }))} />
  );
}

interface QuietChangesProps {
  preview: MergePreview;
  theirPicture?: string;
  /** A change that the fields do not show. */
  note?: string;
  /** Said when there is neither a change nor a conflict. */
  whenNone: string;
}

/** What a merge brings without asking. */
export function QuietChanges({
  preview: { ours, draft, conflicts },
  theirPicture,
  note,
  whenNone,
}: QuietChangesProps): ReactElement | null {
  const changes = useMemo(() => mergeChanges(ours, draft), [ours, draft]);
  if (!changes.length && !note) return conflicts.length ? null : <p className={styles.context}>{whenNone}</p>;
  const title = conflicts.length ? "Merges without a conflict" : "What changes";
  return (
    <section aria-label={title} className={styles.section}>
      <h3>{title}</h3>
      <dl className={styles.quiet}>
        {changes.map(({ key, label, before, after }) => (
          <div key={key}>
            <dt>{label}</dt>
            {key === "media.portrait" ? (
              <dd className={styles.pictures}>
                <Picture draft={ours} />
                <ArrowRight size={16} role="img" aria-label="becomes another picture" />
                <Picture draft={draft} src={theirPicture} />
              </dd>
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
