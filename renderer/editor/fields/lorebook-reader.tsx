import { Search } from "lucide-react";
import { type ReactElement, useCallback, useDeferredValue, useState } from "react";
import type { LorebookEntry } from "../../../shared/lorebook/entry.ts";
import type { LorebookSummary } from "../../../shared/lorebook/lorebook.ts";
import { invoke } from "../../bridge.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { TextInput } from "../../ui/inputs.tsx";
import { Badge, Notice } from "../../ui/notice.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import styles from "./fields.module.css";

export function entryCount({ entryCount: count }: LorebookSummary): string {
  return count === 1 ? "1 entry" : `${count.toLocaleString("en")} entries`;
}

function Entry({ title, keys, content, enabled, constant }: LorebookEntry): ReactElement {
  return (
    <article className={styles.entry}>
      <div className={styles.wrap}>
        <h3 dir="auto">{title || keys[0] || "Untitled"}</h3>
        {constant && <Badge tone="accent">Always sent</Badge>}
        {!enabled && <Badge tone="warning">Switched off</Badge>}
      </div>
      {keys.length > 0 && <p className={styles.note}>Keys: {keys.join(", ")}</p>}
      <p className={styles.reading}>{content}</p>
    </article>
  );
}

export function LorebookReader({
  book,
  onClose,
}: {
  book: LorebookSummary;
  onClose: () => void;
}): ReactElement {
  const { value, error } = useAnswer(useCallback(() => invoke("lorebook.load", { id: book.id }), [book.id]));
  const [search, setSearch] = useState("");
  const wanted = useDeferredValue(search.trim().toLowerCase());
  const matches = value?.draft.entries.filter(({ title, keys, content }) =>
    [title, ...keys, content].some((text) => text.toLowerCase().includes(wanted)),
  );
  return (
    <Dialog title={book.name} description={`${entryCount(book)}, read-only`} size="lg" onClose={onClose}>
      <div className={styles.group}>
        <TextInput
          icon={Search}
          aria-label="Search the entries"
          placeholder="Search the entries"
          value={search}
          onChange={setSearch}
        />
        {error && <Notice tone="danger">{error}</Notice>}
        {wanted && matches?.length === 0 && <p className={styles.note}>No entry has those words.</p>}
        <div>
          {matches?.map((entry, index) => (
            <Entry key={String(index)} {...entry} />
          ))}
        </div>
      </div>
    </Dialog>
  );
}
