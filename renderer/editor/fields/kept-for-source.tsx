import { Archive } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import type { KeptForSource } from "../../../shared/ipc/transfer.ts";
import { invoke } from "../../bridge.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Badge, Notice } from "../../ui/notice.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import styles from "./fields.module.css";
import { Group } from "./group.tsx";

function KeptValues({ app, promptExtras, values }: KeptForSource): ReactElement {
  if (!promptExtras.length && !values.length)
    return <p>The file holds nothing that the editor does not show.</p>;
  return (
    <dl>
      {promptExtras.map(({ label, text }, index) => (
        <div key={String(index)} className={styles.entry}>
          <dt className={styles.caption}>
            {label} <Badge tone="accent">Prompt text in {app}</Badge>
          </dt>
          <dd className={styles.reading}>{text}</dd>
        </div>
      ))}
      {values.map(({ key, value }) => (
        <div key={key} className={styles.pair}>
          <dt>
            <code>{key}</code>
          </dt>
          <dd className={styles.reading}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Source({ id }: { id: string }): ReactElement | null {
  const { value: kept, error } = useAnswer(useCallback(() => invoke("source.kept", { id }), [id]));
  const [isOpen, setOpen] = useState(false);
  if (error)
    return (
      <Notice tone="warning" title="The source file could not be read">
        {error}
      </Notice>
    );
  if (!kept) return null;
  const title = `Kept for ${kept.app}`;
  return (
    <Group title={title}>
      <div className={styles.card}>
        <Archive size={16} aria-hidden />
        <div className={styles.cardText}>
          <bdi>{kept.fileName}</bdi>
          <p className={styles.note}>What the editor does not show is kept as it came.</p>
        </div>
        <Button size="sm" aria-label="View what is kept" onClick={() => setOpen(true)}>
          View
        </Button>
      </div>
      {isOpen && (
        <Dialog
          title={title}
          description={`Read-only. This goes back to ${kept.app} with the original file, and to no other app.`}
          size="lg"
          onClose={() => setOpen(false)}
        >
          <KeptValues {...kept} />
        </Dialog>
      )}
    </Group>
  );
}
