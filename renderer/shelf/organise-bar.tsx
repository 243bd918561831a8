import { difference, pick } from "es-toolkit";
import { Folder, Star, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { useShallow } from "zustand/shallow";
import { MAX_LABEL_LENGTH } from "../../shared/library/shelf.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Chips } from "../ui/chips.tsx";
import { Menu } from "../ui/menu.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { organise } from "./filing-actions.ts";
import styles from "./organise-bar.module.css";
import { folderMenu } from "./persona-menu.ts";
import { useShelf } from "./shelf-store.ts";
import { restorePersonas } from "./trash-actions.ts";

/** Where the open persona is filed. These changes are saved at once, apart from the draft. */
export function OrganiseBar(): ReactElement | null {
  // Each save gives a new `stored`, and must not draw the bar again.
  const stored = useDraft(
    useShallow(({ stored }) => stored && pick(stored, ["id", "folder", "favourite", "trashed"])),
  );
  const tags = useDraft(useShallow(({ stored }) => stored?.tags ?? []));
  const overview = useShelf((state) => state.overview);
  if (!stored) return null;
  if (overview?.readOnly) return <Notice tone="warning">{overview.readOnly}</Notice>;

  const { id, folder, favourite, trashed } = stored;
  if (trashed) {
    const restore = (
      <Button size="sm" icon={Undo2} onClick={() => attempt(() => restorePersonas([id]))}>
        Restore
      </Button>
    );
    return (
      <Notice tone="warning" action={restore}>
        This persona is in the trash.
      </Notice>
    );
  }
  return (
    <div className={styles.bar} data-filing>
      <IconButton
        size="sm"
        icon={Star}
        label="Favourite"
        aria-pressed={favourite}
        className={styles.star}
        onClick={() => attempt(() => organise([id], { favourite: !favourite }))}
      />
      <Menu
        items={() => folderMenu([id], folder ?? null)}
        trigger={
          <Button
            size="sm"
            variant="ghost"
            icon={Folder}
            className={styles.folder}
            aria-label={folder && `Folder: ${folder}`}
          >
            <span dir="auto">{folder ?? "No folder"}</span>
          </Button>
        }
      />
      <div className={styles.tags}>
        <Chips
          key={id}
          plain
          label="Tags"
          placeholder="Add a tag"
          maxLength={MAX_LABEL_LENGTH}
          values={tags}
          suggestions={overview?.tags.map(({ name }) => name)}
          onChange={(next) =>
            attempt(() =>
              organise([id], { addTags: difference(next, tags), removeTags: difference(tags, next) }),
            )
          }
        />
      </div>
    </div>
  );
}
