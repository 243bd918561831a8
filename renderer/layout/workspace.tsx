import { Images, PanelRight, PenLine, TriangleAlert } from "lucide-react";
import { lazy, type ReactElement, Suspense } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { HistoryButton } from "../history/history-button.tsx";
import { OrganiseBar } from "../shelf/organise-bar.tsx";
import { ExportButton } from "../transfer/export-button.tsx";
import { IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { TabList, TabPanel, Tabs } from "../ui/tabs.tsx";
import { showPane, showTab, useLayout } from "./layout-store.ts";
import styles from "./workspace.module.css";

const BoardPanel = lazy(async () => ({ default: (await import("../board/board-panel.tsx")).BoardPanel }));
const TryOutPanel = lazy(async () => ({
  default: (await import("../models/try-out-panel.tsx")).TryOutPanel,
}));

const TABS = [
  { value: "persona", label: "Persona", icon: PenLine },
  { value: "board", label: "Image board", icon: Images },
];
const PANES = [
  { value: "preview", label: "Preview" },
  { value: "try-out", label: "Try it out" },
];

function SidePane(): ReactElement {
  const pane = useLayout((layout) => layout.pane);
  return (
    <Tabs value={pane} onChange={showPane} className={styles.side}>
      <TabList label="Side pane" options={PANES} className={styles.paneTabs} />
      <TabPanel value="preview" className={styles.pane} />
      <TabPanel value="try-out" className={styles.pane}>
        <Suspense>
          <TryOutPanel />
        </Suspense>
      </TabPanel>
    </Tabs>
  );
}

/** Everything to the right of the shelf while a persona is open. */
export default function Workspace(): ReactElement | null {
  const id = useDraft((state) => state.id);
  const loadError = useDraft((state) => state.loadError);
  const { tab, isPaneOpen } = useLayout();
  if (loadError)
    return (
      <EmptyState icon={TriangleAlert} title="This persona could not be opened">
        {loadError}
      </EmptyState>
    );
  if (!id) return null;
  return (
    <Tabs value={tab} onChange={showTab} className={styles.workspace}>
      <div className={styles.bar}>
        <TabList label="View" options={TABS} className={styles.views} />
        <HistoryButton />
        <IconButton
          icon={PanelRight}
          label={isPaneOpen ? "Hide the side pane" : "Show the side pane"}
          disabled={tab !== "persona"}
          onClick={() => useLayout.setState({ isPaneOpen: !isPaneOpen })}
        />
        <ExportButton />
      </div>
      <TabPanel value="persona" className={styles.persona} tabIndex={-1}>
        <div className={styles.columns}>
          <div className={styles.pane}>
            <OrganiseBar />
          </div>
          {isPaneOpen && <SidePane />}
        </div>
      </TabPanel>
      <TabPanel value="board" className={styles.pane}>
        <Suspense>
          <BoardPanel key={id} />
        </Suspense>
      </TabPanel>
    </Tabs>
  );
}
