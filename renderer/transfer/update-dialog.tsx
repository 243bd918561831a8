import { type ReactElement, useCallback } from "react";
import { displayName } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { QuietChanges } from "../merge/quiet-changes.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { usePictureUrl } from "../ui/use-picture-url.ts";
import { type UpdateDialogProps, UpdateQuestion } from "./update-question.tsx";

/** What updating a persona from another copy of it would do, and the choices that it needs. */
export function UpdateDialog({ entry, ...asking }: UpdateDialogProps): ReactElement {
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
    <UpdateQuestion
      {...asking}
      title={persona?.isLikeness ? `Looks like your ${name}. Is it the same persona?` : `Update ${name}`}
      description={`From ${file.name}. ${promise} Keep both adds it as a persona of its own.`}
      conflicts={merge?.conflicts}
      error={
        error ?? (look && !merge ? "Your library no longer has this persona. Keep both adds it." : undefined)
      }
      theirPicture={theirPicture}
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
    </UpdateQuestion>
  );
}
