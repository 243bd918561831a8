import { type ReactElement, useCallback, useState } from "react";
import type { LoadedPersona } from "../../shared/ipc/library.ts";
import { displayName } from "../../shared/library/wording.ts";
import { isMature } from "../../shared/persona/rating.ts";
import { undoably } from "../actions/undoably.ts";
import { invoke } from "../bridge.ts";
import { openPersona } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import cards from "./conflict.module.css";
import { type ChosenSides, ConflictDialog } from "./conflict-dialog.tsx";
import styles from "./merge.module.css";
import { closeMerge, type Pair } from "./merge-store.ts";
import { PersonaLine } from "./persona-line.tsx";
import { QuietChanges } from "./quiet-changes.tsx";

interface KeepChoiceProps {
  personas: LoadedPersona[];
  keep: string;
  onChoose: (id: string) => void;
}

function KeepChoice({ personas, keep, onChoose }: KeepChoiceProps): ReactElement {
  return (
    <fieldset className={cards.conflict}>
      <legend>Which one stays on the shelf?</legend>
      <div className={cards.options}>
        {personas.map(({ id, draft: { body, crop }, source, folder, updatedAt }) => (
          <label key={id} className={cards.option}>
            <span className={styles.keep}>
              <input type="radio" name="keep" checked={id === keep} onChange={() => onChoose(id)} />
              <PersonaLine
                persona={{
                  ...{
                    name: body.name,
                    crop,
                    folder,
                    updatedAt,
                    source: body.attribution?.source ?? source?.format,
                  },
                  portrait: body.media?.portrait?.ref,
                  color: body.presentation?.signatureColor,
                  mature: isMature(body),
                }}
              />
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export default function MergeDialog({ pair }: { pair: Pair }): ReactElement {
  // A new object, equal or not, asks for the preview again.
  const [order, setOrder] = useState({ keep: pair[0], other: pair[1] });
  const [sides, setSides] = useState<ChosenSides>({});
  const [isBusy, setBusy] = useState(false);
  const both = useAnswer(
    useCallback(() => Promise.all(pair.map((id) => invoke("persona.load", { id }))), [pair]),
  );
  const looked = useAnswer(
    useCallback(async () => ({ order, preview: await invoke("merge.look", order) }), [order]),
  );
  const preview = looked.value?.order === order ? looked.value.preview : undefined;

  async function merge(): Promise<void> {
    setBusy(true);
    const merged = await attempt(() =>
      undoably({
        name: "the merge",
        ids: [order.keep, order.other],
        run: () =>
          invoke("merge.apply", { ...order, sides }).then(() => invoke("persona.load", { id: order.keep })),
        done: ({ draft }) => `Merged into ${displayName(draft.body.name)}. The other is in the trash.`,
      }),
    );
    setBusy(false);
    if (!merged) return setOrder({ ...order });
    closeMerge();
    openPersona(order.keep);
  }

  function swap(): void {
    setOrder({ keep: order.other, other: order.keep });
    setSides({});
  }

  return (
    <ConflictDialog
      title="Merge two personas"
      description="The one that stays gets the other's text, tags and links to apps. Both earlier versions go to its History, and the other to the trash."
      names={{ ours: "The one that stays", theirs: "The other" }}
      allNames={{ ours: "All from the one that stays", theirs: "All from the other" }}
      lead={both.value && <KeepChoice personas={both.value} keep={order.keep} onChoose={swap} />}
      isMirrored={order.keep !== pair[0]}
      conflicts={preview?.conflicts}
      error={both.error ?? looked.error}
      sides={sides}
      onChange={setSides}
      otherButtons={<Button onClick={closeMerge}>Cancel</Button>}
      applyLabel="Merge"
      isBusy={isBusy}
      onApply={merge}
      onClose={closeMerge}
    >
      {preview && (
        <QuietChanges preview={preview} whenNone="The other adds nothing to the text or the fields." />
      )}
    </ConflictDialog>
  );
}
