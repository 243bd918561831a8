import { type FormEvent, type ReactElement, useId, useState } from "react";
import { displayName } from "../../../shared/library/wording.ts";
import { ENTRY_LABELS, type LorebookEntry, newEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { suggestKeys } from "../../../shared/lorebook/entry-edits.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook.ts";
import { linkedBooks } from "../../../shared/lorebook/lorebook-refs.ts";
import { withBlockMoved, withPassageMoved } from "../../../shared/lorebook/move-to-lore.ts";
import { blockIn } from "../../editor/blocks/block-actions.ts";
import { useDraft } from "../../editor/draft-store.ts";
import { offerToUndoEdit } from "../../editor/offer-undo.ts";
import type { Passage } from "../../editor/prose/passage.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Field, Select, TextInput } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/notice.tsx";
import { attempt } from "../../ui/toast.ts";
import { KeysInput } from "../entries/setting-inputs.tsx";
import page from "../lorebooks.module.css";
import { useLorebooks } from "../use-lorebooks.ts";
import styles from "./lore-tab.module.css";
import { performLoreStep } from "./persona-lore.ts";

export type Moving = { block: string } | { field: string; parts: ReturnType<Passage["parts"]> };

const NEW = "new";

function entryFor(moving: Moving): LorebookEntry {
  const block = "block" in moving ? blockIn(useDraft.getState().draft?.body, moving.block) : undefined;
  const content = ("parts" in moving ? moving.parts[1] : (block?.text ?? "")).trim();
  const [label, names] = [block?.label.trim(), suggestKeys(content)];
  return newEntry({
    content,
    title: label ?? names[0] ?? "",
    keys: label ? [label] : names,
    enabled: block?.enabled ?? true,
  });
}

export default function MoveDialog({
  moving,
  onClose,
}: {
  moving: Moving;
  onClose: () => void;
}): ReactElement | null {
  const [{ draft, variant }] = useState(useDraft.getState);
  const [entry, setEntry] = useState(() => entryFor(moving));
  const [chosen, setChosen] = useState<string>();
  const [newName, setNewName] = useState(`${displayName(draft?.body.name ?? "")}'s lore`);
  const [isBusy, setBusy] = useState(false);
  const { value, error } = useLorebooks();
  const formId = useId();
  if (!draft || !(value || error)) return null;

  const lorebooks = value?.shelved ?? [];
  const target =
    chosen ?? linkedBooks(draft).find((linked) => lorebooks.some(({ id }) => id === linked)) ?? NEW;
  const lorebook = lorebooks.find(({ id }) => id === target) ?? { name: newName.trim() };

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    setBusy(true);
    await attempt(async () => {
      await performLoreStep({
        lorebook,
        entry: { ...entry, constant: !entry.keys.length },
        change: (whole, book) =>
          "block" in moving
            ? withBlockMoved(whole, variant, moving.block, book)
            : withPassageMoved(whole, variant, moving, book),
      });
      offerToUndoEdit(`Moved to “${titleOf(entry)}” in ${lorebookName(lorebook)}.`);
    });
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        type="submit"
        form={formId}
        busy={isBusy}
        disabled={!lorebook.name && target === NEW}
      >
        Move
      </Button>
    </>
  );
  return (
    <Dialog title="Move to a lorebook" footer={footer} onClose={onClose}>
      <form id={formId} className={page.stack} onSubmit={submit}>
        {error && <Notice tone="danger">{error}</Notice>}
        <blockquote dir="auto" className={styles.passage}>
          <p>{entry.content}</p>
        </blockquote>
        <Field label={ENTRY_LABELS.title}>
          <TextInput
            autoFocus
            value={entry.title}
            onChange={(title) => setEntry({ ...entry, title })}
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
            onChange={(keys) => setEntry({ ...entry, keys })}
          />
        </Field>
        <div className={styles.pair}>
          <Field label="Lorebook">
            <Select
              options={[
                ...lorebooks.map((book) => ({ value: book.id, label: lorebookName(book) })),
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
      </form>
    </Dialog>
  );
}
