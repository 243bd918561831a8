/** Changes to which files are on the open board, in what role and order. Each is one step of undo. */
import { isEqual } from "es-toolkit";
import { ArrowLeft, ArrowLeftRight, ArrowRight, EyeOff, type LucideIcon, Trash2 } from "lucide-react";
import type { KeyboardEvent } from "react";
import {
  BOARD_LIMITS,
  BOARD_ROLES,
  type BoardFile,
  type BoardRole,
  hasSlot,
  ROLE_LABELS,
} from "../../shared/board/board.ts";
import { named, sideEffects } from "../../shared/board/wording.ts";
import type { BoardChange, Rearranged } from "../../shared/ipc/board.ts";
import { offerUndo } from "../actions/offer-undo.ts";
import { invoke } from "../bridge.ts";
import { type Step, undoOrder } from "../documents/undo-order.ts";
import { goToPersona } from "../editor/draft-store.ts";
import type { MenuEntry } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { checkBoard, useBoard } from "./board-store.ts";

/** Not waited for: a long clip must not hold up the next step. */
const showChange = (): void => void attempt(checkBoard);
const filesNow = (): BoardFile[] => useBoard.getState().board?.files ?? [];
export const nameOf = (key: string): string => key.slice(key.indexOf("/") + 1);

function stepOf(id: string, message: string, done: Rearranged, take: Step["take"]): Step {
  return offerUndo([message, ...sideEffects(done)].join(" "), {
    ids: [id],
    async take(direction, ids) {
      await take(direction, ids);
      goToPersona(id, "board");
      showChange();
    },
  });
}

export function choiceStep(id: string, message: string, done: Rearranged): Step {
  const { before, after } = done;
  return stepOf(id, message, done, (direction) =>
    invoke(
      "board.step",
      direction === "undo" ? { id, from: after, to: before } : { id, from: before, to: after },
    ),
  );
}

function perform(action: (id: string) => Promise<Step | undefined>): void {
  const { id } = useBoard.getState();
  if (!id) return;
  void attempt(() =>
    undoOrder.perform(async () => {
      const step = await action(id);
      showChange();
      return step;
    }),
  );
}

async function choose(id: string, message: string, change: BoardChange): Promise<Step> {
  return choiceStep(id, message, await invoke("board.change", { id, change }));
}

export function putOnBoard(key: string, role?: BoardRole, position?: number): void {
  const file = filesNow().find((each) => each.key === key);
  if (!file) return;
  const to = role ?? file.role;
  const peers = filesNow().filter((each) => each.role === to && hasSlot(each));
  const index = peers.indexOf(file);
  if (index >= 0 && Math.min(position ?? index + 1, peers.length) === index + 1) return;
  const message = `${hasSlot(file) ? "Moved" : "Put"} ${file.name} ${index < 0 ? "into" : "within"} ${ROLE_LABELS[to]}.`;
  perform((id) => choose(id, message, { action: "use", files: [key], role, position }));
}

function shift(key: string, action: "earlier" | "later"): void {
  perform(async (id) => {
    const done = await invoke("board.change", { id, change: { action, files: [key] } });
    return isEqual(done.before, done.after)
      ? undefined
      : choiceStep(id, `Moved ${nameOf(key)} ${action}.`, done);
  });
}

export function leaveOut(files: string[]): void {
  perform((id) => choose(id, `Left out ${named(files.map(nameOf))}.`, { action: "leave-out", files }));
}

export function resetChoices(): void {
  perform((id) => choose(id, "The board follows its folder again.", { action: "reset" }));
}

export function moveFile(action: "remove" | "restore", key: string): void {
  perform(async (id) => {
    const done = await invoke("board.change", { id, change: { action, files: [key] } });
    // A file may get a number on its way, so each step goes by what the last one returned.
    let { files } = done;
    const message = `${action === "remove" ? "Removed" : "Restored"} ${nameOf(key)}.`;
    return stepOf(id, message, done, async (direction) => {
      const removes = (action === "remove") === (direction === "redo");
      ({ files } = await invoke("board.change", {
        id,
        change: { action: removes ? "remove" : "restore", files },
      }));
    });
  });
}

interface Arranging {
  label: string;
  icon: LucideIcon;
  /** As `shortcutOf` writes it. */
  keys: string;
  hint: string;
  /** The file leaves its list, and the focus stays there. */
  leaves?: boolean;
  run(): void;
}

const ROLE_KEYS = { appearance: ["Alt+ArrowUp", "Alt ↑"], vibe: ["Alt+ArrowDown", "Alt ↓"] } as const;

function arrangingOf(file: BoardFile): Arranging[] {
  const { key } = file;
  const isOn = hasSlot(file);
  const options: (Arranging | false)[] = [
    isOn && {
      label: "Move earlier",
      icon: ArrowLeft,
      keys: "Alt+ArrowLeft",
      hint: "Alt ←",
      run: () => shift(key, "earlier"),
    },
    isOn && {
      label: "Move later",
      icon: ArrowRight,
      keys: "Alt+ArrowRight",
      hint: "Alt →",
      run: () => shift(key, "later"),
    },
    ...BOARD_ROLES.filter((role) => !isOn || role !== file.role).map((role) => ({
      label: `${isOn ? "Move to" : "Put into"} ${ROLE_LABELS[role]}`,
      icon: ArrowLeftRight,
      keys: ROLE_KEYS[role][0],
      hint: ROLE_KEYS[role][1],
      leaves: !isOn,
      run: () => putOnBoard(key, role, isOn ? BOARD_LIMITS.slots : undefined),
    })),
    file.code !== "left_out" && {
      label: "Leave out",
      icon: EyeOff,
      keys: "Delete",
      hint: "Del",
      leaves: isOn,
      run: () => leaveOut([key]),
    },
    useBoard.getState().board?.inLibrary === true && {
      label: "Remove",
      icon: Trash2,
      keys: "Shift+Delete",
      hint: "Shift Del",
      leaves: true,
      run: () => moveFile("remove", key),
    },
  ];
  return options.filter((option) => option !== false);
}

const elementOf = (key: string): HTMLElement | null =>
  document.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** Notes where the focus goes once the file's element is gone: after the file, or to its neighbour. */
export function planFocus(key: string, leaves = false): void {
  const item = elementOf(key)?.closest("li");
  const neighbour = (item?.nextElementSibling ?? item?.previousElementSibling)?.querySelector<HTMLElement>(
    "[data-key]",
  );
  if (item) useBoard.setState({ nextFocus: { from: item, key: (leaves && neighbour?.dataset.key) || key } });
}

export function followFocusPlan(): void {
  const { nextFocus } = useBoard.getState();
  if (!nextFocus || nextFocus.from.isConnected) return;
  useBoard.setState({ nextFocus: undefined });
  if (!document.activeElement?.closest("input, [role=dialog]")) elementOf(nextFocus.key)?.focus();
}

function start({ key }: BoardFile, { leaves, run }: Arranging): void {
  planFocus(key, leaves);
  run();
}

export function arrangingMenu(file: BoardFile): MenuEntry[] {
  return arrangingOf(file).map((option) => ({
    label: option.label,
    icon: option.icon,
    hint: option.hint,
    onSelect: () => start(file, option),
  }));
}

/** A Mac's delete key is Backspace. */
function shortcutOf({ altKey, shiftKey, key }: KeyboardEvent): string {
  return `${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${key === "Backspace" ? "Delete" : key}`;
}

export function arrangeByKey(event: KeyboardEvent, file: BoardFile): void {
  const option = arrangingOf(file).find(({ keys }) => keys === shortcutOf(event));
  if (!option || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  start(file, option);
}
