import { CircleUserRound, Copy, Download, Film, Maximize2 } from "lucide-react";
import type { CSSProperties, ReactElement } from "react";
import { type BoardFile, formatBytes, type LoadedFile } from "../../shared/board/board.ts";
import { classNames } from "../ui/class-names.ts";
import { ContextMenu, type MenuEntry } from "../ui/menu.tsx";
import { Spinner } from "../ui/meter.tsx";
import { copyImage, imageUrl, makePortrait, saveImage } from "./board-actions.ts";
import styles from "./tile.module.css";

const WIDESCREEN_SHEET = 40 / 9;

function shaped(aspect: number): { className: string; style: CSSProperties } {
  const className = classNames(styles.tile, aspect > 3 && styles.wide);
  return { className, style: { "--aspect": aspect } as CSSProperties };
}

export function Tile({
  file,
  onView,
}: {
  file: LoadedFile;
  onView: (file: LoadedFile) => void;
}): ReactElement {
  const isSheet = file.kind === "video";
  const actions: MenuEntry[] = [
    { label: "View", icon: Maximize2, onSelect: () => onView(file) },
    !isSheet && { label: "Use as portrait", icon: CircleUserRound, onSelect: () => makePortrait(file) },
    { label: "Copy", icon: Copy, onSelect: () => copyImage(file) },
    { label: "Save…", icon: Download, onSelect: () => saveImage(file) },
  ];
  return (
    <li {...shaped(file.width / file.height)}>
      <ContextMenu items={actions}>
        <button type="button" className={styles.picture} onClick={() => onView(file)}>
          <img
            src={imageUrl(file)}
            alt={isSheet ? `Contact sheet of ${file.name}` : file.name}
            draggable={false}
            decoding="async"
          />
        </button>
      </ContextMenu>
      <div className={styles.caption} title={file.name}>
        {isSheet && <Film size={13} aria-hidden />}
        <bdi>{file.name}</bdi>
        <span>{formatBytes(file.encodedBytes)}</span>
      </div>
    </li>
  );
}

export function PendingTile({ file }: { file: BoardFile }): ReactElement {
  return (
    <li {...shaped(file.kind === "video" ? WIDESCREEN_SHEET : 1)} aria-busy>
      <div className={classNames(styles.picture, styles.pending)}>
        <Spinner size={18} />
      </div>
      <div className={styles.caption}>
        <bdi>{file.name}</bdi>
      </div>
    </li>
  );
}
