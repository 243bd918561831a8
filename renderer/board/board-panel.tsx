import { FolderSearch, FolderX, RefreshCw } from "lucide-react";
import { type DragEvent, type ReactElement, useEffect, useState } from "react";
import { BOARD_ROLES, kindOf, type LoadedFile, loadedFiles } from "../../shared/board/board.ts";
import { named } from "../../shared/board/wording.ts";
import { useDraft } from "../editor/draft-store.ts";
import { PortraitCards, usePortraitsPurpose } from "../editor/portrait/portrait-cards.tsx";
import { useLayout } from "../layout/layout-store.ts";
import { BoardDescription } from "../models/board-description.tsx";
import { DrawPersona } from "../models/draw-persona.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Notice } from "../ui/notice.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { attempt } from "../ui/toast.ts";
import { onWindowFocus } from "../ui/window-focus.ts";
import { followFocusPlan } from "./arranging.ts";
import { chooseFolder, clearFolder, takeDrop } from "./board-actions.ts";
import { BoardHeader } from "./board-header.tsx";
import styles from "./board-panel.module.css";
import { checkBoard, closeBoard, openBoard, refreshBoard, useBoard } from "./board-store.ts";
import { FolderGuide } from "./folder-guide.tsx";
import { Gallery } from "./gallery.tsx";
import { Section } from "./section.tsx";
import { Spares } from "./spares.tsx";

const Lightbox = onDemand(() => import("./lightbox.tsx"));

/** A drop with no picture, clip or folder in it is left for the window, which imports it. */
function claimPictures(event: DragEvent): void {
  const { items, files } = event.dataTransfer;
  const hasMedia = [...files].some(({ name, type }) => kindOf(name) || /^(image|video)\//.test(type));
  const hasFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (event.defaultPrevented || !(hasMedia || hasFolder)) return;
  event.preventDefault();
  void takeDrop([...files]);
}

function MissingFolder({ reason }: { reason: string }): ReactElement {
  const actions = (
    <>
      <Button variant="primary" icon={FolderSearch} onClick={() => chooseFolder()}>
        Find the folder…
      </Button>
      <Button icon={RefreshCw} onClick={() => attempt(refreshBoard)}>
        Try again
      </Button>
      <Button variant="ghost" onClick={clearFolder}>
        Clear the setting
      </Button>
    </>
  );
  return (
    <EmptyState icon={FolderX} title="The image folder cannot be read" actions={actions}>
      {reason}
    </EmptyState>
  );
}

export default function BoardPanel(): ReactElement {
  const id = useDraft((state) => state.id);
  const directory = useDraft((state) => state.stored?.imagesDir);
  const choices = useDraft((state) => JSON.stringify(state.stored?.boardChoices));
  // Settings can empty the cache or change ffmpeg, so the board is asked for again when they close.
  const isInSettings = useLayout((layout) => layout.settingsSection !== null);
  const board = useBoard((state) => state.board);
  const [chosen, setViewed] = useState<LoadedFile>();
  const viewable = board ? loadedFiles(board) : [];
  // The lightbox closes when its file leaves the board, as it does when another persona is opened.
  const viewed = viewable.find(({ source }) => source === chosen?.source);
  if (chosen && !viewed) setViewed(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: new choices, made at any door, give a new board
  useEffect(() => {
    if (id && !isInSettings) void attempt(() => openBoard(id, directory));
  }, [id, directory, choices, isInSettings]);
  useEffect(() => onWindowFocus(() => void attempt(checkBoard)), []);
  useEffect(() => closeBoard, []);
  useEffect(() => {
    if (board) followFocusPlan();
  }, [board]);

  const galleries = BOARD_ROLES.map((role) => (
    <Gallery
      key={role}
      purpose={role}
      files={board?.files.filter((file) => file.role === role) ?? []}
      onView={setViewed}
    />
  ));

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Choose a folder" does the same from the keyboard
    <div className={styles.panel} onDragOver={(event) => event.preventDefault()} onDrop={claimPictures}>
      <Section title="Portraits" purpose={usePortraitsPurpose()} className={styles.portraits}>
        <PortraitCards />
      </Section>
      {!directory && (
        <>
          <FolderGuide />
          <div className={styles.pair}>{galleries}</div>
        </>
      )}
      {directory && board?.error && <MissingFolder reason={board.error} />}
      {directory && board && !board.error && (
        <>
          <BoardHeader board={board} />
          {galleries}
          {id && <Spares id={id} board={board} />}
          {board.ignored.length > 0 && (
            <Notice title="Not in a format that the board takes">
              <bdi>{board.ignored.slice(0, 6).join(", ")}</bdi>
              {board.ignored.length > 6 && ` and ${board.ignored.length - 6} more`}. Convert pictures to PNG,
              JPEG, WebP or GIF, and clips to MP4, MOV or WebM.
            </Notice>
          )}
          {board.subfolders.length > 0 && (
            <Notice title="Subfolders passed over">
              <bdi>{named(board.subfolders)}</bdi>. Drop one on a gallery to add its pictures.
            </Notice>
          )}
          <BoardDescription />
        </>
      )}
      {(!directory || (board && !board.error)) && <DrawPersona />}
      {id && viewed && <Lightbox id={id} file={viewed} files={viewable} onView={setViewed} />}
    </div>
  );
}
