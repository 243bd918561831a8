import { TriangleAlert } from "lucide-react";
import { lazy, type ReactElement, Suspense } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { Editor } from "../editor/editor.tsx";
import { LensStrip } from "../editor/lens-strip.tsx";
import { SaveFailure } from "../editor/save-state.tsx";
import { VariantBar } from "../editor/variants/variant-bar.tsx";
import { VariantCommands } from "../editor/variants/variant-dialogs.tsx";
import { MoveToLore } from "../lorebooks/persona/move-to-lore.tsx";
import { SetAsideNotice } from "../merge/set-aside-notice.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { TabPanel, Tabs } from "../ui/tabs.tsx";
import { showTab, useLayout } from "./layout-store.ts";
import { PersonaCommands } from "./persona-commands.tsx";
import { SidePane } from "./side-pane.tsx";
import { TopBar } from "./top-bar.tsx";
import styles from "./workspace.module.css";

const BoardPanel = lazy(async () => ({ default: (await import("../board/board-panel.tsx")).BoardPanel }));
const LoreTab = lazy(() => import("../lorebooks/persona/lore-tab.tsx"));
const AppsPanel = lazy(() => import("../apps/apps-panel.tsx"));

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
      <TopBar />
      <SaveFailure of={useDraft} />
      <SetAsideNotice id={id} />
      <TabPanel value="persona" className={styles.persona} tabIndex={-1}>
        <LensStrip />
        <VariantBar />
        <div className={styles.columns}>
          <Editor />
          {isPaneOpen && <SidePane id={id} />}
        </div>
      </TabPanel>
      <TabPanel value="board" className={styles.pane}>
        <Suspense>
          <BoardPanel key={id} />
        </Suspense>
      </TabPanel>
      <TabPanel value="lore" className={styles.persona} tabIndex={-1}>
        <VariantBar />
        <Suspense>
          <LoreTab key={id} id={id} />
        </Suspense>
      </TabPanel>
      <TabPanel value="apps" className={styles.pane}>
        <Suspense>
          <AppsPanel key={id} id={id} />
        </Suspense>
      </TabPanel>
      <PersonaCommands id={id} />
      <MoveToLore />
      <VariantCommands key={id} id={id} />
    </Tabs>
  );
}
