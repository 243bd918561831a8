/** What a text of the persona's needs to become an entry: a title, keys and a lorebook. */
import { type ReactElement, useState } from "react";
import { ENTRY_LABELS, type LorebookEntry } from "../../../shared/lorebook/entry.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook-name.ts";
import { linkedLorebooks, loreNameFor } from "../../../shared/lorebook/lorebook-refs.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { Field, Select, TextInput } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/notice.tsx";
import { KeysInput } from "../entries/setting-inputs.tsx";
import { useLorebooks } from "../use-lorebooks.ts";
import styles from "./lore-tab.module.css";

const NEW = "new";

interface EntryNamingProps {
  entry: LorebookEntry;
  autoFocus?: boolean;
  onChange: (entry: LorebookEntry) => void;
}

export function EntryNaming({ entry, autoFocus, onChange }: EntryNamingProps): ReactElement {
  return (
    <>
      <Field label={ENTRY_LABELS.title}>
        <TextInput
          autoFocus={autoFocus}
          value={entry.title}
          onChange={(title) => onChange({ ...entry, title })}
          onFocus={({ target }) => target.select()}
        />
      </Field>
      <Field
        label={ENTRY_LABELS.keys}
        hint={
          entry.keys.length
            ? "It is sent when the chat mentions one of these."
            : "With no keys, it is always sent."
        }
      >
        <KeysInput
          label={ENTRY_LABELS.keys}
          keys={entry.keys}
          entry={entry}
          onChange={(keys) => onChange({ ...entry, keys })}
        />
      </Field>
    </>
  );
}

interface LorebookChoice {
  /** Without an id, it is to be made. */
  lorebook: { id?: string; name: string };
  isComplete: boolean;
  fields: ReactElement;
}

/** Starts at the first lorebook that `draft` links. Undefined until the library has answered. */
export function useLorebookChoice(draft: PersonaDraft | null): LorebookChoice | undefined {
  const [chosen, setChosen] = useState<string>();
  const [newName, setNewName] = useState(draft ? loreNameFor(draft) : "");
  const { value, error } = useLorebooks();
  if (!draft || !(value || error)) return undefined;

  const lorebooks = value?.shelved ?? [];
  const target =
    chosen ?? linkedLorebooks(draft).find((linked) => lorebooks.some(({ id }) => id === linked)) ?? NEW;
  const lorebook = lorebooks.find(({ id }) => id === target) ?? { name: newName.trim() };
  const fields = (
    <>
      {error && <Notice tone="danger">{error}</Notice>}
      <div className={styles.pair}>
        <Field label="Lorebook">
          <Select
            options={[
              ...lorebooks.map((each) => ({ value: each.id, label: lorebookName(each) })),
              { value: NEW, label: "A new lorebook" },
            ]}
            value={target}
            onChange={setChosen}
          />
        </Field>
        {target === NEW && (
          <Field label="Its name">
            <TextInput value={newName} onChange={setNewName} />
          </Field>
        )}
      </div>
    </>
  );
  return { lorebook, isComplete: target !== NEW || lorebook.name !== "", fields };
}
