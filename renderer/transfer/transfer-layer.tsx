import { FileDown } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { useCommand } from "../actions/commands.ts";
import { onEvent } from "../bridge.ts";
import { targetIds } from "../shelf/selection.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { dialogOnDemand, onDemand } from "../ui/on-demand.tsx";
import { attempt } from "../ui/toast.ts";
import { copyText, importGrants, openExport, openSend, pickAndImport } from "./actions.ts";
import styles from "./transfer-layer.module.css";
import { useTransfer } from "./transfer-store.ts";
import { useWindowDrop } from "./use-window-drop.ts";

const ImportProgress = onDemand(() => import("./import-progress.tsx"));
const ImportDialog = onDemand(() => import("./import-dialog.tsx"));
const ExportDialog = dialogOnDemand(() => import("./export-dialog.tsx"));
const LorebookExportDialog = dialogOnDemand(() => import("./lorebook-export-dialog.tsx"));
const SendDialog = dialogOnDemand(() => import("./send-dialog.tsx"));

function PersonaCommands({ id }: { id: string }): null {
  useCommand("copy-text", () => copyText(id));
  return null;
}

/** Every way in and out of the window: drops, pastes, menu commands and their dialogs. */
export function TransferLayer(): ReactElement {
  const dialog = useTransfer((transfer) => transfer.dialog);
  const results = useTransfer((transfer) => transfer.results);
  const openId = useShelf((shelf) => shelf.openId);
  const isDragging = useWindowDrop();
  useEffect(() => onEvent("files.opened", (grants) => void attempt(() => importGrants(grants))), []);
  useCommand("import", () => pickAndImport("files"));
  useCommand("import-folder", () => pickAndImport("folder"));
  useCommand("export", () => openExport(targetIds()));
  useCommand("send-to-sillytavern", () => openSend(targetIds()));
  return (
    <>
      {openId && <PersonaCommands id={openId} />}
      {isDragging && (
        <div className={styles.frame}>
          <span className={styles.hint}>
            <FileDown size={16} aria-hidden /> Drop to import
          </span>
        </div>
      )}
      {results && <ImportDialog results={results} />}

      {dialog?.kind === "lorebook" && <LorebookExportDialog id={dialog.id} name={dialog.name} />}
      {dialog?.kind === "importing" && <ImportProgress key={dialog.job} job={dialog.job} />}
      {dialog?.kind === "export" && (
        <ExportDialog ids={dialog.ids} firstTarget={dialog.target} firstVariant={dialog.variant} />
      )}
      {dialog?.kind === "send" && (
        <SendDialog ids={dialog.ids} install={dialog.install} firstVariant={dialog.variant} />
      )}
    </>
  );
}
