import { type ReactElement, useEffect } from "react";
import { nameProblem } from "../../../shared/persona/variants.ts";
import { useCommand } from "../../actions/commands.ts";
import { unlessInDialog } from "../../actions/unless-in-dialog.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { attempt } from "../../ui/toast.ts";
import { addBlock } from "../blocks/block-actions.ts";
import { useDraft } from "../draft-store.ts";
import { SortableList } from "../fields/sortable-list.tsx";
import { NamePrompt } from "../name-prompt.tsx";
import { variantIn } from "./differences.ts";
import { DifferenceLegend, Differences } from "./override-mark.tsx";
import {
  addVariant,
  renameVariant,
  reorderVariants,
  showVariantDialog,
  splitOffVariant,
  stepVariant,
  useVariantDialog,
} from "./variant-actions.ts";
import styles from "./variants.module.css";

const close = (): void => showVariantDialog(undefined);

function OpenDialog({ id }: { id: string }): ReactElement | null {
  const { kind } = useVariantDialog();
  const whole = useDraft((state) => state.whole);
  const variant = variantIn(
    whole,
    useDraft((state) => state.variant),
  );
  const isGone = !variant && kind !== "new" && kind !== "reorder";
  useEffect(() => {
    if (isGone) close();
  }, [isGone]);
  if (!whole) return null;

  const done = (
    <Button variant="primary" onClick={close}>
      Done
    </Button>
  );
  if (kind === "new")
    return (
      <NamePrompt
        title="Add a variant"
        description="A variant holds only what you change in it. The rest follows the base."
        action="Add"
        placeholder="Ball gown, Space AU, Short…"
        problemWith={(name) => nameProblem(whole, name)}
        onSubmit={addVariant}
        onClose={close}
      />
    );
  if (kind === "reorder") {
    const nameOf = (each: string): string => variantIn(whole, each)?.name ?? "";
    return (
      <Dialog
        size="sm"
        title="Reorder variants"
        description="Drag a handle, or press ↑ or ↓ on it."
        footer={done}
        onClose={close}
      >
        <div className={styles.order}>
          <SortableList
            items={(whole.variants ?? []).map((each) => each.id)}
            labelOf={nameOf}
            onChange={reorderVariants}
          >
            {(each) => <bdi>{nameOf(each)}</bdi>}
          </SortableList>
        </div>
      </Dialog>
    );
  }
  if (!variant) return null;
  if (kind === "rename")
    return (
      <NamePrompt
        title="Rename the variant"
        action="Rename"
        initial={variant.name}
        problemWith={(name) => nameProblem(whole, name, variant.id)}
        onSubmit={(name) => renameVariant(variant.id, name)}
        onClose={close}
      />
    );
  if (kind === "compare")
    return (
      <Dialog
        title={`“${variant.name}” against the base`}
        description="What is not listed follows the base, and so does what you reset."
        footer={
          <>
            <DifferenceLegend />
            {done}
          </>
        }
        onClose={close}
      >
        <Differences />
      </Dialog>
    );
  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" onClick={() => attempt(() => splitOffVariant(id, variant.id))}>
        Split off
      </Button>
    </>
  );
  return (
    <Dialog
      size="sm"
      title={`Split off “${variant.name}”?`}
      description="It becomes a persona of its own, and takes its links along. Changes to this base will not reach it."
      footer={footer}
      onClose={close}
    />
  );
}

/** The commands for blocks and variants, and the dialogs that they open. */
export function VariantCommands({ id }: { id: string }): ReactElement | null {
  useCommand("new-block", unlessInDialog(addBlock));
  useCommand(
    "new-variant",
    unlessInDialog(() => showVariantDialog("new")),
  );
  useCommand(
    "next-variant",
    unlessInDialog(() => stepVariant(1)),
  );
  useCommand(
    "previous-variant",
    unlessInDialog(() => stepVariant(-1)),
  );
  useEffect(() => close, []);
  return useVariantDialog(({ kind }) => kind) ? <OpenDialog id={id} /> : null;
}
