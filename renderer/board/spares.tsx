import { clamp, sortBy } from "es-toolkit";
import { EyeOff, Film, ImageOff } from "lucide-react";
import { type KeyboardEvent, memo, type ReactElement, type SyntheticEvent, useState } from "react";
import { type Board, isSpare } from "../../shared/board/board.ts";
import { boardThumbnailUrl } from "../../shared/ipc/asset-urls.ts";
import { formatNumber } from "../../shared/library/wording.ts";
import { Button } from "../ui/button.tsx";
import { ContextMenu } from "../ui/menu.tsx";
import { arrangeByKey, arrangingMenu, leaveOut, nameOf, planFocus, putOnBoard } from "./arranging.ts";
import { useBoard } from "./board-store.ts";
import { draggable, useDropTarget } from "./dragging.ts";
import { Section } from "./section.tsx";
import styles from "./spares.module.css";

interface SpareProps {
  fileKey: string;
  url: string;
  isClip: boolean;
  isLeftOut: boolean;
  isTabStop: boolean;
}

/** There may be thousands, so it takes plain values and has no menu of its own. */
const Spare = memo(({ fileKey, url, isClip, isLeftOut, isTabStop }: SpareProps): ReactElement => {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  const name = nameOf(fileKey);
  function onClick(): void {
    planFocus(fileKey, true);
    putOnBoard(fileKey);
  }
  return (
    <li className={styles.spare}>
      <button
        type="button"
        aria-label={`Put ${name} on the board${isLeftOut ? " (left out)" : ""}`}
        title={fileKey}
        tabIndex={isTabStop ? 0 : -1}
        onClick={onClick}
        {...draggable(fileKey)}
      >
        <span className={styles.picture} data-left-out={isLeftOut}>
          {brokenUrl === url ? (
            <ImageOff size={18} aria-hidden />
          ) : (
            <img
              src={url}
              alt=""
              loading="lazy"
              decoding="async"
              draggable={false}
              onError={() => setBrokenUrl(url)}
            />
          )}
        </span>
        <span className={styles.name}>
          {isLeftOut && <EyeOff size={12} aria-hidden />}
          {isClip && <Film size={12} aria-hidden />}
          <bdi>{name}</bdi>
        </span>
      </button>
    </li>
  );
});

function moveFocus(event: KeyboardEvent<HTMLElement>, from: number): void {
  const { children } = event.currentTarget;
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
  const steps: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  children[clamp(from + step, 0, children.length - 1)]?.querySelector("button")?.focus();
}

/** Every file of the folder that has no slot. The list is one stop for Tab, and the arrow keys move within it. */
export function Spares({ id, board }: { id: string; board: Board }): ReactElement | null {
  const refreshes = useBoard((state) => state.refreshes);
  const [activeKey, setActiveKey] = useState<string>();
  const files = sortBy(board.files.filter(isSpare), [({ code }) => (code === "left_out" ? 0 : 1)]);
  const [isTarget, dropping] = useDropTarget(
    (key) => files.some((file) => file.key === key) || leaveOut([key]),
  );
  const active = files.find(({ key }) => key === activeKey) ?? files[0];
  if (!active) {
    const purpose = "Drag a picture here to leave it out. It stays in the folder.";
    return board.files.length > 0 ? (
      <Section title="Not on the board" purpose={purpose} isTarget={isTarget} {...dropping} />
    ) : null;
  }

  const waiting = files.filter(({ code }) => code === "count_limit").map(({ key }) => key);
  const activate = ({ target }: SyntheticEvent): void => {
    const key = (target as Element).closest<HTMLElement>("[data-key]")?.dataset.key;
    if (key) setActiveKey(key);
  };
  const keepFree = (
    <Button size="sm" variant="ghost" icon={EyeOff} onClick={() => leaveOut(waiting)}>
      Leave all out
    </Button>
  );
  const next = waiting.length > 0 ? " A free slot goes to the next in line." : "";
  return (
    <Section
      title="Not on the board"
      purpose={`${formatNumber(files.length)} more in the folder. Click one to use it.${next}`}
      action={waiting.length > 0 && keepFree}
      isTarget={isTarget}
      {...dropping}
    >
      <ContextMenu items={() => arrangingMenu(active)}>
        <ul
          className={styles.spares}
          onFocus={activate}
          onPointerDown={activate}
          onKeyDown={(event) => {
            arrangeByKey(event, active);
            moveFocus(event, files.indexOf(active));
          }}
        >
          {files.map(({ key, kind, code }) => (
            <Spare
              key={key}
              fileKey={key}
              url={boardThumbnailUrl(id, key, refreshes)}
              isClip={kind === "video"}
              isLeftOut={code === "left_out"}
              isTabStop={key === active.key}
            />
          ))}
        </ul>
      </ContextMenu>
    </Section>
  );
}
