import { Merge } from "lucide-react";
import { type ReactElement, useCallback } from "react";
import { CONFLICT_TAG } from "../../shared/library/shelf.ts";
import { displayName } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import styles from "./merge.module.css";
import { openMerge } from "./merge-store.ts";

/** On a persona that was set aside when two edits met: the way back to one. */
export function SetAsideNotice({ id }: { id: string }): ReactElement | null {
  const from = useDraft(({ stored }) =>
    stored?.tags.includes(CONFLICT_TAG) && !stored.trashed && !stored.readOnly
      ? stored.copiedFrom
      : undefined,
  );
  const { value } = useAnswer(
    useCallback(async () => (from ? invoke("shelf.filing", { ids: [from] }) : []), [from]),
  );
  const original = value?.find((filed) => filed.id === from && !filed.trashed);
  if (!original) return null;
  const action = (
    <Button size="sm" icon={Merge} onClick={() => openMerge([original.id, id])}>
      Merge them…
    </Button>
  );
  return (
    <Notice className={styles.setAside} action={action}>
      This version of <bdi>{displayName(original.name)}</bdi> was set aside when two edits met.
    </Notice>
  );
}
