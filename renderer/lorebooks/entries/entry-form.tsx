import { ChevronRight, Lightbulb } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { ENTRY_LABELS, type LorebookEntry } from "../../../shared/lorebook/entry.ts";
import type { LorebookDraft } from "../../../shared/lorebook/lorebook.ts";
import { Prose } from "../../editor/prose/prose-box.tsx";
import type { ProseOptions } from "../../editor/prose/prose-view.ts";
import { useEntryView } from "../entry-view.ts";
import { useLorebook } from "../lorebook-store.ts";
import styles from "./entries.module.css";
import { editEntry } from "./entry-actions.ts";
import { EntrySettings, SettingControl, settingsMade } from "./entry-settings.tsx";
import { KeysInput } from "./setting-inputs.tsx";

interface EntryFormProps {
  entry: LorebookEntry;
  hint: string | undefined;
  isReadOnly: boolean;
}

/** What an entry shows under its title once it is unfolded. */
export function EntryForm({ entry, hint, isReadOnly }: EntryFormProps): ReactElement {
  const { id } = entry;
  const showsSettings = useEntryView((view) => view.showsSettings);
  const options = useMemo(
    (): ProseOptions<LorebookDraft> => ({
      of: useLorebook,
      label: ENTRY_LABELS.content,
      prompt: "What the model is told when this fires",
      read: ({ entries }) => entries.find((other) => other.id === id)?.content,
      write: (content) => editEntry(id, { content }, "content"),
    }),
    [id],
  );
  const onChange = (change: Partial<LorebookEntry>, group?: string): void => editEntry(id, change, group);
  const made = settingsMade(entry).map((setting) => ENTRY_LABELS[setting]);
  return (
    <div className={styles.form}>
      <fieldset disabled={isReadOnly} role="none">
        <KeysInput
          label={ENTRY_LABELS.keys}
          placeholder={entry.keys.length ? "Add a key" : "Keys: the words that fire it"}
          keys={entry.keys}
          entry={entry}
          onChange={(keys) => onChange({ keys })}
        />
        <div className={styles.text}>
          <Prose options={options} />
        </div>
        <SettingControl setting="constant" entry={entry} onChange={onChange} />
      </fieldset>
      {hint && (
        <p className={styles.hint}>
          <Lightbulb size={15} aria-hidden />
          {hint}
        </p>
      )}
      <button
        type="button"
        className={styles.more}
        aria-expanded={showsSettings}
        onClick={() => useEntryView.setState({ showsSettings: !showsSettings })}
      >
        <ChevronRight size={14} aria-hidden />
        More settings
        {!showsSettings && <span>{made.join(", ")}</span>}
      </button>
      {showsSettings && (
        <fieldset disabled={isReadOnly} role="none">
          <EntrySettings entry={entry} onChange={onChange} />
        </fieldset>
      )}
    </div>
  );
}
