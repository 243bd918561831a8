import {
  ArchiveRestore,
  Ellipsis,
  FolderDown,
  FolderOpen,
  FolderSearch,
  FolderX,
  Gauge,
  ImageDown,
  RefreshCw,
  RotateCcw,
  Settings2,
  Share,
  TriangleAlert,
} from "lucide-react";
import type { ReactElement } from "react";
import {
  BOARD_LIMITS,
  type Board,
  formatBytes,
  isSpare,
  loadedFiles,
  slotsUsed,
} from "../../shared/board/board.ts";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu, type MenuEntry } from "../ui/menu.tsx";
import { Meter, Progress } from "../ui/meter.tsx";
import { pathParts } from "../ui/path-parts.ts";
import { attempt } from "../ui/toast.ts";
import { moveFile, resetChoices } from "./arranging.ts";
import { cancelBuild, chooseFolder, clearFolder, exportBoard, revealFolder } from "./board-actions.ts";
import styles from "./board-header.module.css";
import { refreshBoard, useBoard } from "./board-store.ts";
import { scrollToFaults } from "./faults.tsx";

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
  const faults = board.files.filter((file) => !isSpare(file)).length - loadedFiles(board).length;
  const showsDetails = useBoard((state) => state.showsDetails);
  const hasChoices = useDraft((state) => Boolean(state.stored?.boardChoices));
  const actions: MenuEntry[] = [
    { label: "Forget my choices", icon: RotateCcw, disabled: !hasChoices, onSelect: resetChoices },
    board.removed.length > 0 && {
      label: "Restore a removed file",
      icon: ArchiveRestore,
      items: board.removed.map((key) => ({ label: key, onSelect: () => moveFile("restore", key) })),
    },
    "separator",
    ...FOLDER_ACTIONS,
  ];
  return (
    <div className={styles.header}>
      <div className={styles.row}>
        <div className={styles.folder} title={board.directory}>
          <h2>Image board</h2>
          <span>{board.inLibrary ? "In your library" : <bdi>{pathParts(board.directory).at(-1)}</bdi>}</span>
        </div>
        {done === used && faults > 0 && (
          <Button variant="ghost" icon={TriangleAlert} onClick={scrollToFaults}>
            {faults} not sent
          </Button>
        )}
        <Button
          variant="ghost"
          icon={Gauge}
          aria-expanded={showsDetails}
          onClick={() => useBoard.setState({ showsDetails: !showsDetails })}
        >
          Details
        </Button>
        <IconButton icon={RefreshCw} label="Refresh" onClick={() => attempt(refreshBoard)} />
        <Menu
          align="end"
          items={EXPORTS}
          trigger={
            <Button icon={Share} disabled={loadedFiles(board).length === 0}>
              Export board
            </Button>
          }
        />
        <Menu align="end" items={actions} trigger={<IconButton icon={Ellipsis} label="Folder actions" />} />
      </div>
      {showsDetails && (
        <div className={styles.meters}>
          <Meter label="Slots" value={used} max={slots} text={`${used} of ${slots}`} />
          <Meter
            label="Payload"
            value={board.encodedBytes}
            max={boardPayload}
            text={`${formatBytes(board.encodedBytes)} of ${formatBytes(boardPayload)}`}
          />
          <p title={board.directory}>{board.directory}</p>
        </div>
      )}
      {done < used && (
        <div className={styles.progress}>
          <Progress label="Preparing" value={done} max={used} text={`${done} of ${used}`} />
          <Button size="sm" onClick={cancelBuild}>
            Cancel
          </Button>
        </div>
      )}
    </div>
  );
}
