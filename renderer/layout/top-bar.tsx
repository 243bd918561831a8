import { AppWindow, BookOpen, Images, PanelRight, PenLine } from "lucide-react";
import { memo, type ReactElement } from "react";
import { displayName } from "../../shared/library/wording.ts";
import { runCommand } from "../actions/commands.ts";
import { UndoButtons } from "../actions/undo-buttons.tsx";
import { useDraft } from "../editor/draft-store.ts";
import { SaveState } from "../editor/save-state.tsx";
import { HistoryButton } from "../history/history-button.tsx";
import { ExportButton } from "../transfer/export-button.tsx";
import { IconButton } from "../ui/button.tsx";
import { dialogOnDemand } from "../ui/on-demand.tsx";
import { TabList } from "../ui/tabs.tsx";
import { useLayout } from "./layout-store.ts";
import styles from "./workspace.module.css";

const PersonaHistory = dialogOnDemand(() => import("../history/persona-history.tsx"));

const TABS = [
  { value: "persona", label: "Persona", icon: PenLine },
  { value: "board", label: "Pictures", icon: Images },
  { value: "lore", label: "Lore", icon: BookOpen },
  { value: "apps", label: "Apps", icon: AppWindow },
];

/** For a screen reader, which finds its way by headings. */
function Title(): ReactElement {
  return <h1 className="visually-hidden">{useDraft(({ draft }) => displayName(draft?.body.name ?? ""))}</h1>;
}

export const TopBar = memo(function TopBar(): ReactElement {
  const isPaneShown = useLayout(({ tab, isPaneOpen }) => tab === "persona" && isPaneOpen);
  return (
    <div className={styles.bar}>
      <Title />
      <TabList label="View" options={TABS} className={styles.views} />
      <SaveState of={useDraft} />
      <UndoButtons />
      <HistoryButton of={useDraft} dialog={PersonaHistory} />
      <IconButton
        icon={PanelRight}
        className={styles.lastTool}
        label={isPaneShown ? "Hide the side pane" : "Show the side pane"}
        onClick={() => runCommand("toggle-pane")}
      />
      <ExportButton />
    </div>
  );
});
