import type { ComponentProps, ReactElement } from "react";
import { type ChosenSides, ConflictDialog } from "../merge/conflict-dialog.tsx";
import { Button } from "../ui/button.tsx";
import type { AskingProps } from "./closer-look.tsx";

export interface UpdateDialogProps extends AskingProps {
  sides: ChosenSides;
  onChange: (sides: ChosenSides) => void;
}

type Shown = Pick<
  ComponentProps<typeof ConflictDialog>,
  "title" | "description" | "conflicts" | "error" | "theirPicture" | "children"
>;

/** Update, keep both, or not now: what is asked of a changed copy, of a persona or a lorebook alike. */
export function UpdateQuestion({
  busyWith,
  onChoose,
  ...dialog
}: Omit<UpdateDialogProps, "entry"> & Shown): ReactElement {
  return (
    <ConflictDialog
      {...dialog}
      names={{ ours: "Mine", theirs: "Theirs" }}
      otherButtons={
        <>
          <Button variant="ghost" onClick={dialog.onClose}>
            Not now
          </Button>
          <Button busy={busyWith === "keep-both"} onClick={() => onChoose("keep-both")}>
            Keep both
          </Button>
        </>
      }
      applyLabel="Update"
      isBusy={busyWith === "update"}
      onApply={() => onChoose("update")}
    />
  );
}
