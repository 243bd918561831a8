import { difference } from "es-toolkit";
import { type ReactElement, useEffect, useState } from "react";
import { MAX_LABEL_LENGTH } from "../../shared/library/shelf.ts";
import { countOf } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Chips } from "../ui/chips.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import { organise } from "./filing-actions.ts";
import { closeDialog, useShelf } from "./shelf-store.ts";

/** Edits the tags that the personas have in common. Each change is saved as it is made. */
export function TagDialog({ ids }: { ids: string[] }): ReactElement | null {
  const known = useShelf(({ overview }) => overview?.tags);
  const [tags, setTags] = useState<string[]>();
  useEffect(() => {
    void attempt(() => invoke("persona.commonTags", { ids })).then((common) =>
      common ? setTags(common) : closeDialog(),
    );
  }, [ids]);
  // A dialog that came ahead of its box would take the focus, and lose what is being typed.
  if (!tags) return null;

  async function change(next: string[], before: string[]): Promise<void> {
    setTags(next);
    await attempt(() =>
      organise(ids, { addTags: difference(next, before), removeTags: difference(before, next) }),
    );
  }
  const footer = (
    <Button variant="primary" onClick={closeDialog}>
      Done
    </Button>
  );
  return (
    <Dialog size="sm" title={`Tag ${countOf(ids.length)}`} footer={footer} onClose={closeDialog}>
      <Field
        label="Tags"
        hint={
          ids.length > 1
            ? "Tags that only some of them have are left as they are."
            : "Press Enter after each."
        }
      >
        <Chips
          autoFocus
          label="Tags"
          placeholder="Add a tag"
          maxLength={MAX_LABEL_LENGTH}
          values={tags}
          suggestions={known?.map(({ name }) => name)}
          onChange={(next) => change(next, tags)}
        />
      </Field>
    </Dialog>
  );
}
