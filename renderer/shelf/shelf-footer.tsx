import { Download, FolderInput, Link2, Merge, Plus, Share, Tag, Trash2, Undo2, X } from "lucide-react";
import type { ReactElement } from "react";
import { formatNumber } from "../../shared/library/wording.ts";
import { runCommand } from "../actions/commands.ts";
import { invoke } from "../bridge.ts";
import { useConnections } from "../connections/connections-store.ts";
import { linkMenu } from "../connections/link-menu.ts";
import { openMerge } from "../merge/merge-store.ts";
import { openExport } from "../transfer/actions.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { createPersona } from "./persona-actions.ts";
import { folderMenu } from "./persona-menu.ts";
import { selectOpenOnly } from "./selection.ts";
import styles from "./shelf.module.css";
import { showDialog, useShelf } from "./shelf-store.ts";
import { restorePersonas, trashPersonas } from "./trash-actions.ts";

function SelectionBar({ ids, isTrash }: { ids: string[]; isTrash: boolean }): ReactElement {
  const isConnected = useConnections(({ connections }) => connections.length > 0);
  return (
    <section aria-label="Selection" className={styles.selection}>
      <header>
        <span role="status">{formatNumber(ids.length)} selected</span>
        <IconButton size="sm" icon={X} label="Clear selection" onClick={selectOpenOnly} />
      </header>
      {isTrash ? (
        <div>
          <Button size="sm" icon={Undo2} onClick={() => attempt(() => restorePersonas(ids))}>
            Restore
          </Button>
          <Button size="sm" icon={Trash2} onClick={() => showDialog({ kind: "purge", ids })}>
            Delete…
          </Button>
        </div>
      ) : (
        <div>
          <Button size="sm" icon={Tag} onClick={() => showDialog({ kind: "tag", ids })}>
            Tag
          </Button>
          <Menu
            items={() => folderMenu(ids)}
            trigger={
              <Button size="sm" icon={FolderInput}>
                Move
              </Button>
            }
          />
          {isConnected && (
            <Menu
              items={() => linkMenu(ids)}
              trigger={
                <Button size="sm" icon={Link2}>
                  Link
                </Button>
              }
            />
          )}
          {ids.length === 2 && (
            <Button size="sm" icon={Merge} onClick={() => openMerge(ids)}>
              Merge
            </Button>
          )}
          <Button size="sm" icon={Share} onClick={() => attempt(() => openExport(ids))}>
            Export
          </Button>
          <Button size="sm" icon={Trash2} onClick={() => attempt(() => trashPersonas(ids))}>
            Delete
          </Button>
        </div>
      )}
    </section>
  );
}

async function askToEmptyTrash(): Promise<void> {
  showDialog({ kind: "purge", ids: await invoke("shelf.ids", { scope: { kind: "trash" } }) });
}

export function ShelfFooter(): ReactElement {
  const several = useShelf(({ selectedIds }) => (selectedIds.length > 1 ? selectedIds : undefined));
  const isTrash = useShelf(({ scope }) => scope.kind === "trash");
  const overview = useShelf((state) => state.overview);
  const disabled = Boolean(overview?.readOnly);
  if (several) return <SelectionBar ids={several} isTrash={isTrash} />;
  return (
    <div className={styles.footer}>
      {isTrash ? (
        <Button
          icon={Trash2}
          disabled={disabled || !overview?.trashed}
          onClick={() => attempt(askToEmptyTrash)}
        >
          Empty trash…
        </Button>
      ) : (
        <>
          <Button icon={Plus} disabled={disabled} actsOnce onClick={() => attempt(createPersona)}>
            New
          </Button>
          <Button icon={Download} disabled={disabled} onClick={() => runCommand("import")}>
            Import
          </Button>
        </>
      )}
    </div>
  );
}
