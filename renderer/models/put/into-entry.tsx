import { type ReactElement, useCallback, useState } from "react";
import { newEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { suggestKeys } from "../../../shared/lorebook/entry-edits.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook-name.ts";
import { linkedLorebooks } from "../../../shared/lorebook/lorebook-refs.ts";
import { invoke } from "../../bridge.ts";
import { EntryNaming, useLorebookChoice } from "../../lorebooks/persona/new-entry-fields.tsx";
import { linkingIn, performEntryEdit, performLoreStep } from "../../lorebooks/persona/persona-lore.ts";
import { useLibraryAnswer } from "../../lorebooks/use-lorebooks.ts";
import { Field, Select } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useTextReview } from "../text-review.tsx";
import { type DestinationProps, PutForm } from "./put-form.tsx";

export function IntoEntry({ text, draft, variant }: DestinationProps): ReactElement | null {
  const choice = useLorebookChoice(draft);
  const id = choice?.lorebook.id;
  const { value: loaded, error } = useLibraryAnswer(
    useCallback(async () => (id ? invoke("lorebook.load", { id }) : undefined), [id]),
  );
  const [chosen, setChosen] = useState("");
  const [named, setNamed] = useState(() => {
    const keys = suggestKeys(text);
    return newEntry({ title: keys[0] ?? "", keys });
  });
  const entries = loaded && loaded.id === id ? loaded.draft.entries : [];
  const existing = entries.find((entry) => entry.id === chosen);
  const { after, review } = useTextReview(existing?.content ?? "", text, "append");
  if (!choice) return null;
  const { lorebook, isComplete, fields } = choice;

  async function put(): Promise<string> {
    if (!isComplete) throw new Error("The new lorebook needs a name.");
    const entry = existing ?? { ...named, content: after, constant: !named.keys.length };
    if (id && existing) await performEntryEdit(id, existing, after);
    else {
      await performLoreStep({
        lorebook,
        entries: [entry],
        change: linkingIn(variant),
      });
    }
    return `“${titleOf(entry)}” in ${lorebookName(lorebook)}`;
  }

  const options = entries.map((entry) => ({ value: entry.id, label: titleOf(entry) }));
  const linking = existing ? "This lorebook is not linked, and stays so." : "The lorebook is linked as well.";
  return (
    <PutForm put={put}>
      {fields}
      {error && <Notice tone="danger">{error}</Notice>}
      {id && (
        <Field label="Entry" hint={!linkedLorebooks(draft).includes(id) && linking}>
          <Select
            options={[{ value: "", label: "A new entry" }, ...options]}
            value={existing?.id ?? ""}
            onChange={setChosen}
          />
        </Field>
      )}
      {!existing && <EntryNaming entry={named} onChange={setNamed} />}
      {review}
    </PutForm>
  );
}
