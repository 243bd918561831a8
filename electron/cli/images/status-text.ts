import {
  BOARD_LIMITS,
  BOARD_ROLES,
  type BoardFile,
  formatBytes,
  ROLE_LABELS,
  slotsUsed,
} from "../../../shared/board/board.ts";
import type { BoardStatus } from "../../use-cases/board-status.ts";

export function statusText(status: BoardStatus): string {
  if (status.directory === null) return "No image folder is set.";
  if (status.error) return "";
  const slots = `${slotsUsed(status)} of ${BOARD_LIMITS.slots} slots`;
  const payload = `${formatBytes(status.encodedBytes)} of ${formatBytes(BOARD_LIMITS.boardPayload)}`;
  const galleries = BOARD_ROLES.map((role) => {
    const lines = status.files.filter((file) => file.role === role).flatMap(fileLines);
    return [ROLE_LABELS[role], ...(lines.length > 0 ? lines : ["  (none)"])].join("\n");
  });
  return [
    `${status.directory}\n${slots}, ${payload}`,
    ...galleries,
    status.ignored.length > 0 && `Not in a format that the board takes: ${status.ignored.join(", ")}`,
    status.subfolders.length > 0 && `Subfolders passed over: ${status.subfolders.join(", ")}`,
    status.removed.length > 0 && `Removed, and can be restored: ${status.removed.join(", ")}`,
    status.descriptionOutdated && "This description is out of date: the board has changed since.",
    status.description,
    status.descriptionError && `No description: ${status.descriptionError}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function fileLines(file: BoardFile): string[] {
  const details =
    file.status === "loaded"
      ? [
          `${file.timestamps ? "contact sheet" : "still"}, ${file.width} x ${file.height}, ${formatBytes(file.encodedBytes)}`,
          file.path,
        ]
      : [];
  return [
    `  ${file.status.padEnd(8)} ${file.key}`,
    ...[file.reason, ...details].filter(Boolean).map((line) => `           ${line}`),
  ];
}
