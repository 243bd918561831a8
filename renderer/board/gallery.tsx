import { ImagePlus, Plus } from "lucide-react";
import type { ReactElement } from "react";
import {
  BOARD_LIMITS,
  type BoardFile,
  type BoardRole,
  hasSlot,
  isSpare,
  type LoadedFile,
  ROLE_LABELS,
} from "../../shared/board/board.ts";
import { IconButton } from "../ui/button.tsx";
import { putOnBoard } from "./arranging.ts";
import { addFiles, takeDrop } from "./board-actions.ts";
import { useDropTarget } from "./dragging.ts";
import { Faults } from "./faults.tsx";
import styles from "./gallery.module.css";
import { Section } from "./section.tsx";
import { Tile } from "./tile.tsx";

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
  const [isTarget, dropping] = useDropTarget(
    (key) => putOnBoard(key, role, BOARD_LIMITS.slots),
    (dropped) => takeDrop(dropped, role),
  );
  const tiles = files.filter(hasSlot);
  const add = (
    <IconButton size="sm" icon={Plus} label={`Add to ${ROLE_LABELS[role]}`} onClick={() => addFiles(role)} />
  );
  return (
    <Section
      title={ROLE_LABELS[role]}
      purpose={PURPOSES[role]}
      action={tiles.length > 0 && add}
      isTarget={isTarget}
      {...dropping}
    >
      {tiles.length > 0 ? (
        <ul className={styles.tiles}>
          {tiles.map((file, index) => (
            <Tile key={file.key} file={file} position={index + 1} onView={onView} />
          ))}
        </ul>
      ) : (
        <button type="button" className={styles.invitation} onClick={() => addFiles(role)}>
          <ImagePlus size={20} aria-hidden />
          Drop pictures or clips, or choose some
        </button>
      )}
      <Faults files={files.filter((file) => !isSpare(file))} />
    </Section>
  );
}
