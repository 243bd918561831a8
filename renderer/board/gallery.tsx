import { ImagePlus, Plus } from "lucide-react";
import { type DragEvent, type ReactElement, useId, useState } from "react";
import { type BoardFile, type BoardRole, type LoadedFile, ROLE_LABELS } from "../../shared/board/board.ts";
import { IconButton } from "../ui/button.tsx";
import { classNames } from "../ui/class-names.ts";
import { addFiles, takeDrop } from "./board-actions.ts";
import styles from "./gallery.module.css";
import { LeftOut } from "./left-out.tsx";
import { PendingTile, Tile } from "./tile.tsx";

const PURPOSES: Record<BoardRole, string> = {
  appearance: "What they look like: face, build and clothes.",
  vibe: "The feel of who they are, not their looks.",
};

interface GalleryProps {
  purpose: BoardRole;
  files: BoardFile[];
  onView: (file: LoadedFile) => void;
}

export function Gallery({ purpose: role, files, onView }: GalleryProps): ReactElement {
  const headingId = useId();
  const [isTarget, setIsTarget] = useState(false);
  const tiles = files.filter((file) => file.status === "loaded" || file.status === "pending");

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    setIsTarget(false);
    void takeDrop([...event.dataTransfer.files], role);
  }

  return (
    <section
      aria-labelledby={headingId}
      className={classNames(styles.gallery, isTarget && styles.target)}
      onDragOver={(event) => setIsTarget(event.dataTransfer.types.includes("Files"))}
      onDragLeave={(event) => setIsTarget(event.currentTarget.contains(event.relatedTarget as Node | null))}
      onDrop={onDrop}
    >
      <div className={styles.heading}>
        <h2 id={headingId}>{ROLE_LABELS[role]}</h2>
        <p>{PURPOSES[role]}</p>
        {tiles.length > 0 && (
          <IconButton
            size="sm"
            icon={Plus}
            label={`Add to ${ROLE_LABELS[role]}`}
            onClick={() => addFiles(role)}
          />
        )}
      </div>
      {tiles.length > 0 ? (
        <ul className={styles.tiles}>
          {tiles.map((file) =>
            file.status === "loaded" ? (
              <Tile key={file.key} file={file} onView={onView} />
            ) : (
              <PendingTile key={file.key} file={file} />
            ),
          )}
        </ul>
      ) : (
        <button type="button" className={styles.invitation} onClick={() => addFiles(role)}>
          <ImagePlus size={20} aria-hidden />
          Drop pictures or clips, or choose some
        </button>
      )}
      <LeftOut files={files} />
    </section>
  );
}
