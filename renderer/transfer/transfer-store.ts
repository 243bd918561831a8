import { create } from "zustand";
import type { ImportReport } from "../../shared/reports/import-report.ts";

export type TransferDialog =
  | { kind: "importing"; job: string }
  | { kind: "imported"; job: string; report: ImportReport }
  | { kind: "export" | "send"; ids: string[] };

export const useTransfer = create<{ dialog: TransferDialog | null }>(() => ({ dialog: null }));

export function showTransfer(dialog: TransferDialog): void {
  useTransfer.setState({ dialog });
}

export function closeTransfer(): void {
  useTransfer.setState({ dialog: null });
}
