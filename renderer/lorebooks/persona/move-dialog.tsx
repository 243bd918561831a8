import { type FormEvent, type ReactElement, useId, useState } from "react";
import { type LorebookEntry, newEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { suggestKeys } from "../../../shared/lorebook/entry-edits.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook-name.ts";
import { withBlockMoved, withPassageMoved } from "../../../shared/lorebook/move-to-lore.ts";
import { blockIn } from "../../editor/blocks/block-actions.ts";
import { useDraft } from "../../editor/draft-store.ts";
import { offerToUndoEdit } from "../../editor/offer-undo.ts";
import type { Passage } from "../../editor/prose/passage.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { attempt } from "../../ui/toast.ts";
import page from "../lorebooks.module.css";
import styles from "./lore-tab.module.css";
import { EntryNaming, useLorebookChoice } from "./new-entry-fields.tsx";
import { performLoreStep } from "./persona-lore.ts";

export type Moving = { block: string } | { field: string; parts: ReturnType<Passage["parts"]> };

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
  const [isBusy, setBusy] = useState(false);
  const choice = useLorebookChoice(draft);
  const formId = useId();
  if (!choice) return null;
  const { lorebook, isComplete, fields } = choice;

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    setBusy(true);
    await attempt(async () => {
      await performLoreStep({
        lorebook,
        entries: [{ ...entry, constant: !entry.keys.length }],
        change: (whole, destination) =>
          "block" in moving
            ? withBlockMoved(whole, variant, moving.block, destination)
            : withPassageMoved(whole, variant, moving, destination),
      });
      offerToUndoEdit(`Moved to “${titleOf(entry)}” in ${lorebookName(lorebook)}.`);
      onClose();
    });
    setBusy(false);
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} busy={isBusy} disabled={!isComplete}>
        Move
      </Button>
    </>
  );
  return (
    <Dialog title="Move to a lorebook" footer={footer} onClose={onClose}>
      <form id={formId} className={page.stack} onSubmit={submit}>
        <blockquote dir="auto" className={styles.passage}>
          <p>{entry.content}</p>
        </blockquote>
        <EntryNaming autoFocus entry={entry} onChange={setEntry} />
        {fields}
      </form>
    </Dialog>
  );
}
