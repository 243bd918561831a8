import { BookDashed, BookOpen, X } from "lucide-react";
import { type ReactElement, useCallback } from "react";
import { countOfEntries, formatNumber } from "../../../shared/library/wording.ts";
import { titleOf } from "../../../shared/lorebook/entry.ts";
import type { LorebookSummary } from "../../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook-name.ts";
import type { LorebookRef } from "../../../shared/persona/persona.ts";
import { invoke } from "../../bridge.ts";
import fields from "../../editor/fields/fields.module.css";
import { Button, IconButton } from "../../ui/button.tsx";
import { attempt } from "../../ui/toast.ts";
import { unfoldEntry } from "../entry-view.ts";
import { restoreLorebook } from "../lorebook-actions.ts";
import { browseTo } from "../lorebook-store.ts";
import { useLibraryAnswer } from "../use-lorebooks.ts";
import styles from "./lore-tab.module.css";

const MOST_TITLES = 12;

function open(lorebook: LorebookSummary, entry?: string): void {
  void attempt(() => browseTo(lorebook));
  if (entry) unfoldEntry(entry, "point");
}

function Titles({ lorebook }: { lorebook: LorebookSummary }): ReactElement | null {
  const { id, entryCount } = lorebook;
  const { value } = useLibraryAnswer(useCallback(() => invoke("lorebook.glance", { id }), [id]));
  if (!value?.opening.length) return null;
  return (
    <div className={styles.titles}>
      {value.opening.slice(0, MOST_TITLES).map((entry) => (
        <button
          key={entry.id}
          type="button"
          dir="auto"
          className={fields.pill}
          title={entry.content}
          onClick={() => open(lorebook, entry.id)}
        >
          {titleOf(entry)}
        </button>
      ))}
      {entryCount > MOST_TITLES && (
        <span className={fields.note}>and {formatNumber(entryCount - MOST_TITLES)} more</span>
      )}
    </div>
  );
}

interface LinkedProps {
  name: string;
  link: LorebookRef | undefined;
  lorebook: LorebookSummary | undefined;
  isTrashed: boolean;
  /** Makes a lorebook for a reference that is only a name. */
  onCreate: () => void;
  onUnlink: () => void;
}

export function LinkedLorebook({
  name,
  link,
  lorebook,
  isTrashed,
  onCreate,
  onUnlink,
}: LinkedProps): ReactElement {
  const isLive = lorebook && !isTrashed;
  const Icon = isLive ? BookOpen : BookDashed;
  const missing = link?.platform
    ? "A reference that only its own app knows"
    : "A name only; the library has no entries for it";
  return (
    <div className={styles.linked}>
      <div className={fields.row}>
        <Icon size={17} aria-hidden />
        <div className={fields.cardText}>
          <h3>
            <bdi>{lorebook ? lorebookName(lorebook) : name}</bdi>
          </h3>
          <p className={fields.note}>
            {isLive ? countOfEntries(lorebook.entryCount) : lorebook ? "In the trash, and not sent" : missing}
          </p>
        </div>
        {isLive && (
          <Button size="sm" aria-label={`Open ${name}`} onClick={() => open(lorebook)}>
            Open
          </Button>
        )}
        {lorebook && isTrashed && (
          <Button
            size="sm"
            aria-label={`Restore ${name}`}
            onClick={() => attempt(() => restoreLorebook(lorebook.id))}
          >
            Restore
          </Button>
        )}
        {!link?.lorebook && !link?.platform && (
          <Button size="sm" aria-label={`Create ${name}`} onClick={onCreate}>
            Create
          </Button>
        )}
        <IconButton icon={X} size="sm" label={`Unlink ${name}`} onClick={onUnlink} />
      </div>
      {isLive && <Titles lorebook={lorebook} />}
    </div>
  );
}
