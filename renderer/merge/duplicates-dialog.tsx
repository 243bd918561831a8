import { CopyCheck } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { DuplicateGroup } from "../../shared/ipc/links.ts";
import { countOf } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import styles from "./merge.module.css";
import { openMerge, showDuplicates } from "./merge-store.ts";
import { PersonaLine } from "./persona-line.tsx";

const GROUPS_A_PAGE = 30;

const REASONS: Record<DuplicateGroup["reason"], string> = {
  "same-text": "the same text",
  "similar-text": "the same name and a similar text",
  "same-portrait": "the same name and portrait",
};

const find = (): Promise<DuplicateGroup[]> => invoke("duplicates.find");
const close = (): void => showDuplicates(false);

function Group({ group: { personas, reason } }: { group: DuplicateGroup }): ReactElement {
  const [fullest] = personas;
  return (
    <section aria-label={fullest?.name} className={styles.group}>
      <h3>
        {countOf(personas.length)} with {REASONS[reason]}
      </h3>
      <ul className={styles.plain}>
        {personas.map((persona) => (
          <li key={persona.id}>
            <PersonaLine persona={persona} />
            {!fullest || persona === fullest ? (
              <Badge>Best to keep</Badge>
            ) : (
              <Button size="sm" onClick={() => openMerge([fullest.id, persona.id])}>
                Merge…
              </Button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export default function DuplicatesDialog(): ReactElement {
  const { value: groups, error } = useAnswer(find);
  const [shown, setShown] = useState(GROUPS_A_PAGE);
  return (
    <Dialog
      title="Likely duplicates"
      description={
        groups?.length
          ? "Each merge joins one of them with the first of its group, and shows you the changes first."
          : undefined
      }
      className={styles.duplicates}
      footer={
        <Button variant="primary" onClick={close}>
          Done
        </Button>
      }
      onClose={close}
    >
      <div className={styles.stack}>
        {error ? <Notice tone="danger">{error}</Notice> : !groups && <Spinner size={20} />}
        {groups?.length === 0 && (
          <EmptyState icon={CopyCheck} title="No duplicates found">
            To merge two personas that do not look alike, select both on the shelf and choose Merge.
          </EmptyState>
        )}
        {groups?.slice(0, shown).map((group) => (
          <Group key={group.personas.map(({ id }) => id).join()} group={group} />
        ))}
        {groups && groups.length > shown && (
          <Button variant="ghost" onClick={() => setShown(shown + GROUPS_A_PAGE)}>
            Show more ({countOf(groups.length - shown, "group")} left)
          </Button>
        )}
      </div>
    </Dialog>
  );
}
