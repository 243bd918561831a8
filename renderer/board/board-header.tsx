import {
  Ellipsis,
  FolderDown,
  FolderOpen,
  FolderSearch,
  FolderX,
  ImageDown,
  RefreshCw,
  Settings2,
  Share,
  TriangleAlert,
} from "lucide-react";
import type { ReactElement } from "react";
import { BOARD_LIMITS, type Board, formatBytes, loadedFiles, slotsUsed } from "../../shared/board/board.ts";
import { openSettings } from "../layout/layout-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu, type MenuEntry } from "../ui/menu.tsx";
import { Meter, Progress } from "../ui/meter.tsx";
import { attempt } from "../ui/toast.ts";
import { cancelBuild, chooseFolder, clearFolder, exportBoard, revealFolder } from "./board-actions.ts";
import styles from "./board-header.module.css";
import { refreshBoard } from "./board-store.ts";
import { scrollToLeftOut } from "./left-out.tsx";

/** A folder that the studio makes is named after its persona and the start of their id. */
const MADE_BY_STUDIO = /[\\/]boards[\\/]([^\\/]+) [0-9a-f]{8}$/;

const EXPORTS: MenuEntry[] = [
  { label: "As one mood-board PNG…", icon: ImageDown, onSelect: () => exportBoard("png") },
  { label: "As a folder of labelled images…", icon: FolderDown, onSelect: () => exportBoard("folder") },
];

const FOLDER_ACTIONS: MenuEntry[] = [
  { label: "Reveal the folder", icon: FolderOpen, onSelect: revealFolder },
  { label: "Choose another folder…", icon: FolderSearch, onSelect: () => chooseFolder() },
  { label: "Clear the folder setting", icon: FolderX, onSelect: clearFolder },
  "separator",
  { label: "Cache and ffmpeg…", icon: Settings2, onSelect: () => openSettings("board") },
];

export function BoardHeader({ board }: { board: Board }): ReactElement {
  const { slots, boardPayload } = BOARD_LIMITS;
  const used = slotsUsed(board);
  const done = used - board.files.filter((file) => file.status === "pending").length;
  const madeFor = MADE_BY_STUDIO.exec(board.directory)?.[1];
  const leftOut = board.files.length - loadedFiles(board).length;
  return (
    <div className={styles.header}>
      <div className={styles.row}>
        <div className={styles.folder} title={board.directory}>
          <strong>
            <bdi>{madeFor ?? board.directory.split(/[\\/]/).findLast(Boolean)}</bdi>
          </strong>
          <span>{madeFor ? "In your library" : board.directory}</span>
        </div>
        <Button icon={RefreshCw} onClick={() => attempt(refreshBoard)}>
          Refresh
        </Button>
        <Menu
          align="end"
          items={EXPORTS}
          trigger={
            <Button icon={Share} disabled={loadedFiles(board).length === 0}>
              Export board
            </Button>
          }
        />
        <Menu
          align="end"
          items={FOLDER_ACTIONS}
          trigger={<IconButton icon={Ellipsis} label="Folder actions" />}
        />
      </div>
      <div className={styles.meters}>
        <Meter label="Slots" value={used} max={slots} text={`${used} of ${slots}`} />
        <Meter
          label="Payload"
          value={board.encodedBytes}
          max={boardPayload}
          text={`${formatBytes(board.encodedBytes)} of ${formatBytes(boardPayload)}`}
        />
        {done < used && (
          <div className={styles.progress}>
            <Progress label="Preparing" value={done} max={used} text={`${done} of ${used}`} />
            <Button size="sm" onClick={cancelBuild}>
              Cancel
            </Button>
          </div>
        )}
        {done === used && leftOut > 0 && (
          <div className={styles.progress}>
            <Button size="sm" variant="ghost" icon={TriangleAlert} onClick={scrollToLeftOut}>
              {leftOut} left out
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
