import { TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { Editor } from "../editor/editor.tsx";
import { LensStrip } from "../editor/lens-strip.tsx";
import { PerPersona } from "../editor/per-persona.tsx";
import { SaveFailure } from "../editor/save-state.tsx";
import { VariantBar } from "../editor/variants/variant-bar.tsx";
import { VariantCommands } from "../editor/variants/variant-dialogs.tsx";
import { MoveToLore } from "../lorebooks/persona/move-to-lore.tsx";
import { SetAsideNotice } from "../merge/set-aside-notice.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { TabPanel, Tabs } from "../ui/tabs.tsx";
import { showTab, useLayout } from "./layout-store.ts";
import { PersonaCommands } from "./persona-commands.tsx";
import { SidePane } from "./side-pane.tsx";
import { TopBar } from "./top-bar.tsx";
import styles from "./workspace.module.css";

const BoardPanel = onDemand(() => import("../board/board-panel.tsx"));
const LoreTab = onDemand(() => import("../lorebooks/persona/lore-tab.tsx"));
const AppsPanel = onDemand(() => import("../apps/apps-panel.tsx"));

/** Everything to the right of the shelf while a persona is open. */
export default function Workspace(): ReactElement | null {
  const isLoaded = useDraft(({ id }) => id !== null);
  const loadError = useDraft((state) => state.loadError);
  const tab = useLayout((layout) => layout.tab);
  const isPaneOpen = useLayout((layout) => layout.isPaneOpen);
  if (loadError)
    return (
      <EmptyState icon={TriangleAlert} title="This persona could not be opened">
        {loadError}
      </EmptyState>
    );
  if (!isLoaded) return null;
  return (
    <Tabs value={tab} onChange={showTab} className={styles.workspace}>
      <TopBar />
      <SaveFailure of={useDraft} />
      <PerPersona>{(id) => <SetAsideNotice id={id} />}</PerPersona>
      <TabPanel value="persona" className={styles.persona} tabIndex={-1}>
        <LensStrip />
        <VariantBar />
        <div className={styles.columns}>
          <Editor />
          {isPaneOpen && <SidePane />}
        </div>
      </TabPanel>
      <TabPanel value="board" className={styles.pane}>
        <PerPersona>{() => <BoardPanel />}</PerPersona>
      </TabPanel>
      <TabPanel value="lore" className={styles.persona} tabIndex={-1}>
        <VariantBar />
        <PerPersona>{(id) => <LoreTab id={id} />}</PerPersona>
      </TabPanel>
      <TabPanel value="apps" className={styles.pane}>
        <PerPersona>{(id) => <AppsPanel id={id} />}</PerPersona>
      </TabPanel>
      <PersonaCommands />
      <MoveToLore />
      <PerPersona>{(id) => <VariantCommands id={id} />}</PerPersona>
    </Tabs>
  );
}
