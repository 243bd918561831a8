import { type ReactElement, useCallback } from "react";
import { displayName } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { type ChosenSides, ConflictDialog } from "../merge/conflict-dialog.tsx";
import { QuietChanges } from "../merge/quiet-changes.tsx";
import { Button } from "../ui/button.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { usePictureUrl } from "../ui/use-picture-url.ts";
import type { AskingProps } from "./closer-look.tsx";

export interface UpdateDialogProps extends AskingProps {
  sides: ChosenSides;
  onChange: (sides: ChosenSides) => void;
}

/** What updating a persona from another copy of it would do, and the choices that it needs. */
export function UpdateDialog({
  entry,
  busyWith,
  onChoose,
  onClose,
  sides,
  onChange,
}: UpdateDialogProps): ReactElement {
  // An update that was held back gives a new entry, whose conflicts may be others.
  const { value: look, error } = useAnswer(
    useCallback(
      () => invoke("import.look", { job: entry.job, path: entry.file.path, key: entry.persona?.key }),
      [entry],
    ),
  );
  const theirPicture = usePictureUrl(look?.picture);
  const { file, persona } = entry;
  const merge = look?.merge;
  const name = displayName(merge?.ours.body.name ?? persona?.name ?? "");
  const promise = "Update merges it with yours, and keeps your present version in History.";
  return (
    <ConflictDialog
      title={persona?.isLikeness ? `Looks like your ${name}. Is it the same persona?` : `Update ${name}`}
      description={`From ${file.name}. ${promise} Keep both adds it as a persona of its own.`}
      names={{ ours: "Mine", theirs: "Theirs" }}
      conflicts={merge?.conflicts}
      error={
        error ?? (look && !merge ? "Your library no longer has this persona. Keep both adds it." : undefined)
      }
      theirPicture={theirPicture}
      sides={sides}
      onChange={onChange}
      otherButtons={
        <>
          <Button variant="ghost" onClick={onClose}>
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
      onClose={onClose}
    >
      {merge && (
        <QuietChanges
          preview={merge}
          theirPicture={theirPicture}
          note={
            merge.hasOtherChanges
              ? "What only that app uses has changed, such as add-ons or stats."
              : undefined
          }
          whenNone="It brings nothing that your persona lacks. Update only links the two."
        />
      )}
    </ConflictDialog>
  );
}
