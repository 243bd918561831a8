import { AppWindow, Images, PanelRight, PenLine, Redo2, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { runCommand } from "../actions/commands.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { SaveState } from "../editor/save-state.tsx";
import { HistoryButton } from "../history/history-button.tsx";
import { ExportButton } from "../transfer/export-button.tsx";
import { IconButton } from "../ui/button.tsx";
import { TabList } from "../ui/tabs.tsx";
import { attempt } from "../ui/toast.ts";
import { useLayout } from "./layout-store.ts";
import styles from "./workspace.module.css";

const TABS = [
  { value: "persona", label: "Persona", icon: PenLine },
  { value: "board", label: "Image board", icon: Images },
  { value: "apps", label: "Apps", icon: AppWindow },
];

function UndoButtons(): ReactElement {
  const canUndo = undoOrder.useState((state) => state.canUndo);
  const canRedo = undoOrder.useState((state) => state.canRedo);
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        disabled={!canUndo}
        onClick={() => attempt(() => undoOrder.undo())}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        disabled={!canRedo}
        onClick={() => attempt(() => undoOrder.redo())}
      />
    </>
  );
}

export function TopBar(): ReactElement {
  const isPaneShown = useLayout(({ tab, isPaneOpen }) => tab === "persona" && isPaneOpen);
  return (
    <div className={styles.bar}>
      <TabList label="View" options={TABS} className={styles.views} />
      <SaveState />
      <UndoButtons />
      <HistoryButton />
      <IconButton
        icon={PanelRight}
        className={styles.lastTool}
        label={isPaneShown ? "Hide the side pane" : "Show the side pane"}
        onClick={() => runCommand("toggle-pane")}
      />
      <ExportButton />
    </div>
  );
}
