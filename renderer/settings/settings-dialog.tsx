import { Cpu, Images, Library, Plug, SlidersHorizontal } from "lucide-react";
import type { ReactElement } from "react";
import { BoardSettings } from "../board/board-settings.tsx";
import { ConnectionSettings } from "../connections/connection-settings.tsx";
import { openSettings, type SettingsSection, useLayout } from "../layout/layout-store.ts";
import { ModelSettings } from "../models/model-settings.tsx";
import { LibrarySettings } from "../shelf/library-settings.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TabList, TabPanel, Tabs } from "../ui/tabs.tsx";
import { GeneralSettings } from "./general-settings.tsx";
import styles from "./settings-dialog.module.css";

const SECTIONS = [
  { value: "general", label: "General", icon: SlidersHorizontal, Panel: GeneralSettings },
  { value: "library", label: "Library", icon: Library, Panel: LibrarySettings },
  { value: "connections", label: "Connections", icon: Plug, Panel: ConnectionSettings },
  { value: "board", label: "Image board", icon: Images, Panel: BoardSettings },
  { value: "models", label: "Models", icon: Cpu, Panel: ModelSettings },
];

export default function SettingsDialog({ section }: { section: SettingsSection }): ReactElement {
  return (
    <Dialog
      title="Settings"
      size="lg"
      className={styles.dialog}
      onClose={() => useLayout.setState({ settingsSection: null })}
    >
      <Tabs orientation="vertical" value={section} onChange={openSettings} className={styles.columns}>
        <TabList label="Settings" options={SECTIONS} className={styles.sections} />
        {SECTIONS.map(({ value, Panel }) => (
          <TabPanel key={value} value={value} className={styles.panel}>
            <Panel />
          </TabPanel>
        ))}
      </Tabs>
    </Dialog>
  );
}
