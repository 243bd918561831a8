import { create } from "zustand";
import type { Grant } from "../../shared/ipc/declare.ts";
import type { CopyState } from "../../shared/ipc/links.ts";
import type { ImportResults } from "./import-results.ts";

export type VariantName = CopyState["variant"];

export type TransferDialog =
  | { kind: "importing"; job: string }
  | { kind: "export"; ids: string[]; target?: string; variant?: VariantName }
  | { kind: "send"; ids: string[]; install?: Grant; variant?: VariantName };

interface Transfer {
  dialog: TransferDialog | null;
  /** Apart from `dialog`, so that the choices that wait in them outlast the next import's progress. */
  results: ImportResults | null;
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
