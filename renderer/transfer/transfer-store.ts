import { create } from "zustand";
import type { Grant } from "../../shared/ipc/declare.ts";
import type { TransferEvents } from "../../shared/ipc/transfer.ts";
import type { ImportResults } from "./import-results.ts";

export type TransferDialog =
  | { kind: "lorebook"; id: string; name: string }
  | { kind: "importing"; job: string }
  | { kind: "export"; ids: string[]; target?: string; variant?: string }
  | { kind: "send"; ids: string[]; install?: Grant; variant?: string };

interface Transfer {
  dialog: TransferDialog | null;
  /** Apart from `dialog`, so that the choices that wait in them outlast the next import's progress. */
  results: ImportResults | null;
  /** The latest word from an import. It is kept here because it can come before its dialog opens. */
  progress?: TransferEvents["import.progress"];
}

export const useTransfer = create<Transfer>(() => ({ dialog: null, results: null }));

export function showTransfer(dialog: TransferDialog): void {
  useTransfer.setState({ dialog });
}

export function closeTransfer(): void {
  useTransfer.setState({ dialog: null });
}

export function closeResults(): void {
  useTransfer.setState({ results: null });
}
