import { Columns2 } from "lucide-react";
import type { ReactElement } from "react";
import { runCommand } from "../actions/commands.ts";
import { PerPersona } from "../editor/per-persona.tsx";
import { useSettled } from "../editor/use-field.ts";
import { PreviewPane } from "../preview/preview-pane.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorBoundary } from "../ui/error-boundary.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { TabList, TabPanel, Tabs } from "../ui/tabs.tsx";
import { showPane, useLayout } from "./layout-store.ts";
import styles from "./workspace.module.css";

const TryOutPanel = onDemand(() => import("../models/try-out-panel.tsx"));

const AssistPane = onDemand(() => import("../assist/assist-pane.tsx"));

const PANES = [
  { value: "preview", label: "Preview" },
  { value: "try-out", label: "Try it out" },
  { value: "write", label: "Write" },
];

/** It turns to the next persona a frame after the editor, which is what the user is waiting for. */
export function SidePane(): ReactElement {
  const id = useSettled((settled) => settled.id);
  const pane = useLayout((layout) => layout.pane);
  return (
    <Tabs value={pane} onChange={showPane} className={styles.side}>
      <div className={styles.paneBar}>
        <TabList label="Side pane" options={PANES} />
        {pane === "preview" && (
          <Button
            size="sm"
            variant="ghost"
            icon={Columns2}
            title="Compare two apps"
            onClick={() => runCommand("compare")}
          >
            <span className={styles.whereRoom}>Compare</span>
          </Button>
        )}
      </div>
      <ErrorBoundary key={id}>
        <TabPanel value="preview" className={styles.pane}>
          {id && <PreviewPane id={id} />}
        </TabPanel>
        <TabPanel value="try-out" className={styles.pane}>
          <PerPersona>{(open) => open === id && <TryOutPanel />}</PerPersona>
        </TabPanel>
        <TabPanel value="write" className={styles.pane}>
          <PerPersona>{(open) => open === id && <AssistPane id={open} />}</PerPersona>
        </TabPanel>
      </ErrorBoundary>
    </Tabs>
  );
}
