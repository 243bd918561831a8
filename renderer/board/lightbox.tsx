import { ChevronLeft, ChevronRight, CircleUserRound, Copy, Download, X } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useState } from "react";
import { formatBytes, formatTimestamp, type LoadedFile, ROLE_LABELS } from "../../shared/board/board.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { classNames } from "../ui/class-names.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Badge } from "../ui/notice.tsx";
import { copyImage, imageUrl, makePortrait, saveImage } from "./board-actions.ts";
import styles from "./lightbox.module.css";
import { SourcePane } from "./source-pane.tsx";
import { ZoomPane } from "./zoom-pane.tsx";

interface LightboxProps {
  id: string;
  file: LoadedFile;
  files: LoadedFile[];
  /** With no file, it closes. */
  onView: (file?: LoadedFile) => void;
}

export default function Lightbox({ id, file, files, onView }: LightboxProps): ReactElement {
  const [tile, setTile] = useState(0);
  const [isBusy, setIsBusy] = useState(false);
  const index = files.findIndex(({ source }) => source === file.source);
  const aspect = file.width / file.height;
  const format = file.mime === "image/png" ? "PNG" : "JPEG";

  function step(by: number): void {
    setTile(0);
    onView(files.at((index + by) % files.length));
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
  }

  function onPortrait(): void {
    setIsBusy(true);
    void makePortrait(file, tile).finally(() => setIsBusy(false));
  }

  return (
    <Dialog bare title={file.name} className={styles.dialog} onClose={() => onView()}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys are shortcuts for two buttons */}
      <div className={styles.lightbox} onKeyDown={onKeyDown}>
        <div className={styles.bar}>
          <Badge tone="accent">{ROLE_LABELS[file.role]}</Badge>
          <strong title={file.name}>
            <bdi>{file.name}</bdi>
          </strong>
          <Button
            variant="ghost"
            icon={X}
            aria-label="Close"
            className={styles.close}
            onClick={() => onView()}
          />
        </div>
        <div key={file.source} className={classNames(styles.panes, aspect > 2.4 && styles.stacked)}>
          <SourcePane id={id} file={file} tile={tile} />
          <ZoomPane
            title="What a model gets"
            detail={`${file.width} × ${file.height} · ${format} · ${formatBytes(file.encodedBytes)}`}
            aspect={aspect}
          >
            <img src={imageUrl(file)} alt={`${file.name} as a model gets it`} />
            {file.timestamps && <Frames timestamps={file.timestamps} chosen={tile} onChoose={setTile} />}
          </ZoomPane>
        </div>
        <div className={styles.bar}>
          <IconButton icon={ChevronLeft} label="Previous" onClick={() => step(-1)} />
          <span className={styles.count}>
            {index + 1} of {files.length}
          </span>
          <IconButton icon={ChevronRight} label="Next" onClick={() => step(1)} />
          <Button icon={Copy} className={styles.actions} onClick={() => copyImage(file)}>
            {file.timestamps ? "Copy sheet" : "Copy"}
          </Button>
          <Button icon={Download} onClick={() => saveImage(file)}>
            {file.timestamps ? "Save sheet…" : "Save…"}
          </Button>
          <Button variant="primary" icon={CircleUserRound} busy={isBusy} onClick={onPortrait}>
            {file.timestamps ? "Use frame as portrait" : "Use as portrait"}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

interface FramesProps {
  timestamps: number[];
  chosen: number;
  onChoose: (tile: number) => void;
}

/** A button over each tile of a sheet. The times are drawn here, and are not in what a model gets. */
function Frames({ timestamps, chosen, onChoose }: FramesProps): ReactElement {
  return (
    <div className={styles.frames}>
      {[...timestamps.map(formatTimestamp).entries()].map(([tile, time]) => (
        <button
          key={tile}
          type="button"
          aria-label={`Frame ${tile + 1}, at ${time}`}
          aria-pressed={tile === chosen}
          onClick={() => onChoose(tile)}
        >
          <span>{time}</span>
        </button>
      ))}
    </div>
  );
}
