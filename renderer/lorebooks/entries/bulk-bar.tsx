import { union } from "es-toolkit";
import { Ellipsis, ListChecks, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { countOfEntries, formatNumber } from "../../../shared/library/wording.ts";
import { ENTRY_LABELS, type LorebookEntry, newEntry } from "../../../shared/lorebook/entry.ts";
import { withChange } from "../../../shared/lorebook/entry-edits.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Field, Select } from "../../ui/inputs.tsx";
import { Menu } from "../../ui/menu.tsx";
import { useEntryView } from "../entry-view.ts";
import page from "../lorebooks.module.css";
import styles from "./entries.module.css";
import { editEach, entryMenu } from "./entry-actions.ts";
import { SETTING_GROUPS, type Setting, SettingControl } from "./entry-settings.tsx";

const SETTINGS: Setting[] = ["constant", "keys", ...Object.values(SETTING_GROUPS).flat()];
const isList = (setting: Setting): setting is "keys" | "secondaryKeys" =>
  setting === "keys" || setting === "secondaryKeys";

function ChangeDialog({ ticked, onClose }: { ticked: LorebookEntry[]; onClose: () => void }): ReactElement {
  const [setting, setSetting] = useState<Setting>("constant");
  const [sample, setSample] = useState(() => newEntry({ ...ticked[0], keys: [], secondaryKeys: [] }));
  function apply(): void {
    editEach(ticked, (entry) => ({
      [setting]: isList(setting) ? union(entry[setting] ?? [], sample[setting] ?? []) : sample[setting],
    }));
    onClose();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={apply}>
        {isList(setting) ? "Add to each" : "Set for each"}
      </Button>
    </>
  );
  return (
    <Dialog size="sm" title={`Change ${countOfEntries(ticked.length)}`} footer={footer} onClose={onClose}>
      <div className={styles.bulk}>
        <Field label="Setting">
          <Select
            autoFocus
            options={SETTINGS.map((value) => ({ value, label: ENTRY_LABELS[value] }))}
            value={setting}
            onChange={setSetting}
          />
        </Field>
        <SettingControl
          key={setting}
          setting={setting}
          entry={sample}
          onChange={(change) => setSample(withChange(sample, change))}
        />
      </div>
    </Dialog>
  );
}

/** Takes the place of the search box while entries are ticked. */
export function BulkBar({ ticked, shown }: Record<"ticked" | "shown", LorebookEntry[]>): ReactElement {
  const [isChanging, setChanging] = useState(false);
  const tick = (entries: LorebookEntry[]): void =>
    useEntryView.setState({ tickedIds: new Set(entries.map(({ id }) => id)) });
  const areOn = ticked.every(({ enabled }) => enabled);
  return (
    <section aria-label="Selected entries" className={page.tools}>
      <IconButton size="sm" icon={X} label="Clear selection" onClick={() => tick([])} />
      <span role="status" className={styles.count}>
        {formatNumber(ticked.length)} selected
      </span>
      <Button size="sm" onClick={() => editEach(ticked, () => ({ enabled: !areOn }))}>
        Turn {areOn ? "off" : "on"}
      </Button>
      <Button size="sm" onClick={() => setChanging(true)}>
        Change…
      </Button>
      <Menu
        align="end"
        items={() => [
          ticked.length < shown.length && {
            label: `Select all ${formatNumber(shown.length)}`,
            icon: ListChecks,
            onSelect: () => tick(shown),
          },
          ...entryMenu(ticked),
        ]}
        trigger={<IconButton size="sm" icon={Ellipsis} label="Actions for the selected entries" />}
      />
      {isChanging && <ChangeDialog ticked={ticked} onClose={() => setChanging(false)} />}
    </section>
  );
}
