/** What the panel's controls do to the open persona's board. Each reports its own outcome. */

import { type BoardRole, type LoadedFile, ROLE_LABELS } from "../../shared/board/board.ts";
import { named } from "../../shared/board/wording.ts";
import { cacheUrl } from "../../shared/ipc/asset-urls.ts";
import type { BoardPicture } from "../../shared/ipc/board.ts";
import type { Grant } from "../../shared/ipc/declare.ts";
import { offerUndo } from "../actions/offer-undo.ts";
import { grantFiles, invoke } from "../bridge.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { goToPersona, useDraft } from "../editor/draft-store.ts";
import { offerToUndoEdit } from "../editor/offer-undo.ts";
import { setPortrait } from "../editor/portrait/portrait-actions.ts";
import { pathParts } from "../ui/path-parts.ts";
import { attempt, toast } from "../ui/toast.ts";
import { choiceStep, nameOf } from "./arranging.ts";
import { checkBoard, useBoard } from "./board-store.ts";

async function onBoard(action: (id: string) => Promise<unknown>): Promise<void> {
  const { id } = useBoard.getState();
  if (id) await attempt(() => action(id));
}

export function imageUrl({ path }: LoadedFile): string {
  return cacheUrl(`board/${pathParts(path).at(-1)}`);
}

export function pictureOf(id: string, { role, key }: LoadedFile, tile = 0): BoardPicture {
  return { id, role, name: key, tile };
}

function offerOldFolder(message: string, id: string, before: Grant | null): void {
  if (!before) return;
  let other: Grant | null = before;
  async function swap(): Promise<void> {
    other = await (other
      ? invoke("board.setFolder", { id, token: other.token })
      : invoke("board.clearFolder", { id }));
    goToPersona(id, "board");
  }
  undoOrder.record(offerUndo(message, { ids: [id], take: swap }));
}

export function chooseFolder(token?: string): Promise<void> {
  return onBoard(async (id) =>
    offerOldFolder("The board now shows the new folder.", id, await invoke("board.setFolder", { id, token })),
  );
}

export function clearFolder(): Promise<void> {
  return onBoard(async (id) =>
    offerOldFolder("Folder cleared. Its files are untouched.", id, await invoke("board.clearFolder", { id })),
  );
}

export function revealFolder(): Promise<void> {
  return onBoard((id) => invoke("board.reveal", { id }));
}

export function cancelBuild(): Promise<void> {
  return onBoard((id) => invoke("board.cancel", { id }));
}

export function addFiles(role: BoardRole, tokens?: string[]): Promise<void> {
  return onBoard(async (id) => {
    const done = await invoke("board.add", { id, role, tokens });
    const { files, refused, waiting, passedOver } = done;
    const [first] = refused;
    if (first) {
      const others = refused.length > 1 ? ` ${refused.length - 1} more could not be added either.` : "";
      toast(`${first.name} was not added. ${first.reason}${others}`, { tone: "warning" });
    }
    if (passedOver.length > 0) toast(`Subfolders passed over: ${named(passedOver)}.`, { tone: "info" });
    if (files.length === 0) return;
    const full = waiting.length > 0 ? ` The board is full, so ${waiting.length} of them got no slot.` : "";
    const what = files.length === 1 ? files.map(nameOf).join() : `${files.length} files`;
    undoOrder.record(choiceStep(id, `Added ${what} to ${ROLE_LABELS[role]}.${full}`, done));
    await checkBoard();
  });
}

/** What lands on a gallery joins it. Elsewhere a lone folder becomes the board, and files join Vibe. */
export async function takeDrop(files: File[], role?: BoardRole): Promise<void> {
  const grants = (await attempt(() => grantFiles(files))) ?? [];
  const [first] = grants;
  if (!first) return;
  if (!role && grants.length === 1 && first.kind === "folder") await chooseFolder(first.token);
  else
    await addFiles(
      role ?? "vibe",
      grants.map(({ token }) => token),
    );
}

export function makePortrait(file: LoadedFile, tile?: number): Promise<void> {
  return onBoard(async (id) => {
    const portrait = await invoke("board.asPortrait", pictureOf(id, file, tile));
    if (useDraft.getState().id !== id) return;
    setPortrait(portrait);
    offerToUndoEdit("Portrait changed.");
  });
}

export function copyImage(file: LoadedFile): Promise<void> {
  return onBoard(async (id) => {
    const png = new Blob([new Uint8Array(await invoke("board.asPng", pictureOf(id, file)))], {
      type: "image/png",
    });
    await navigator.clipboard.write([new ClipboardItem({ [png.type]: png })]);
    toast("Copied to the clipboard.");
  });
}

export function saveImage(file: LoadedFile): Promise<void> {
  return onBoard(async (id) => {
    const name = await invoke("board.saveImage", pictureOf(id, file));
    if (name) toast(`Saved ${name}.`);
  });
}

export function exportBoard(as: "folder" | "png"): Promise<void> {
  return onBoard(async (id) => {
    const name = await invoke("board.export", { id, as });
    if (name) toast(`Exported ${name}.`);
  });
}
