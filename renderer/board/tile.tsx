import { CircleUserRound, Copy, Download, Ellipsis, Film, ImageOff, Maximize2 } from "lucide-react";
import type { CSSProperties, ReactElement } from "react";
import { type BoardFile, formatBytes, type LoadedFile } from "../../shared/board/board.ts";
import { IconButton } from "../ui/button.tsx";
import { classNames } from "../ui/class-names.ts";
import { ContextMenu, Menu, type MenuEntry } from "../ui/menu.tsx";
import { Spinner } from "../ui/meter.tsx";
import { arrangeByKey, arrangingMenu, leaveOut, planFocus, putOnBoard } from "./arranging.ts";
import { copyImage, imageUrl, makePortrait, saveImage } from "./board-actions.ts";
import { useBoard } from "./board-store.ts";
import { draggable, useDropTarget } from "./dragging.ts";
import styles from "./tile.module.css";

const WIDESCREEN_SHEET = 40 / 9;

interface TileProps {
  file: BoardFile;
  /** Within its gallery, from 1. */
  position: number;
  onView: (file: LoadedFile) => void;
}

function aspectOf(file: BoardFile): number {
  if (file.status === "loaded") return file.width / file.height;
  return file.status === "pending" && file.kind === "video" ? WIDESCREEN_SHEET : 1;
}

function pictureMenu(file: LoadedFile, onView: TileProps["onView"]): MenuEntry[] {
  return [
    { label: "View", icon: Maximize2, onSelect: () => onView(file) },
    !file.timestamps && {
      label: "Use as portrait",
      icon: CircleUserRound,
      onSelect: () => makePortrait(file),
    },
    { label: "Copy", icon: Copy, onSelect: () => copyImage(file) },
    { label: "Save…", icon: Download, onSelect: () => saveImage(file) },
    "separator",
  ];
}

function Face({ file }: { file: BoardFile }): ReactElement {
  const next = useBoard(({ board }) => board?.files.find(({ code }) => code === "count_limit")?.name);
  if (file.status === "loaded") {
    const alt = file.timestamps ? `Contact sheet of ${file.name}` : file.name;
    return <img src={imageUrl(file)} alt={alt} draggable={false} decoding="async" />;
  }
  if (file.status === "pending") return <Spinner size={18} />;
  return (
    <span className={styles.swap}>
      <ImageOff size={20} aria-hidden />
      <span>
        {next ? (
          <>
            Swap for <bdi>{next}</bdi>
          </>
        ) : (
          "Leave it out"
        )}
      </span>
    </span>
  );
}

/** A file that has a slot, whether it is ready, on its way or broken. */
export function Tile({ file, position, onView }: TileProps): ReactElement {
  const showsDetails = useBoard((state) => state.showsDetails);
  const [isTarget, dropping] = useDropTarget((key) => putOnBoard(key, file.role, position));
  const aspect = aspectOf(file);
  const isPending = file.status === "pending";
  const actions = (): MenuEntry[] => [
    ...(file.status === "loaded" ? pictureMenu(file, onView) : []),
    ...arrangingMenu(file),
  ];

  function onClick(): void {
    if (file.status === "loaded") onView(file);
    else if (!isPending) {
      planFocus(file.key, true);
      leaveOut([file.key]);
    }
  }

  return (
    <li
      className={classNames(styles.tile, aspect > 3 && styles.wide, isTarget && styles.target)}
      style={{ "--aspect": aspect } as CSSProperties}
      aria-busy={isPending}
      {...dropping}
    >
      <ContextMenu items={actions}>
        <button
          type="button"
          className={classNames(
            styles.picture,
            file.status !== "loaded" && (isPending ? styles.pending : styles.broken),
          )}
          aria-label={isPending ? `Preparing ${file.name}` : undefined}
          onClick={onClick}
          onKeyDown={(event) => arrangeByKey(event, file)}
          {...draggable(file.key)}
        >
          <Face file={file} />
        </button>
      </ContextMenu>
      <div className={styles.caption} title={file.name}>
        {file.timestamps && <Film size={13} aria-hidden />}
        <bdi>{file.name}</bdi>
        <Menu
          align="end"
          items={actions}
          trigger={<IconButton size="sm" icon={Ellipsis} label={`Actions for ${file.name}`} />}
        />
      </div>
      {showsDetails && file.status === "loaded" && (
        <span className={styles.size}>{formatBytes(file.encodedBytes)}</span>
      )}
    </li>
  );
}
