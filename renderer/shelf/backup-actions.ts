import { create } from "zustand";
import type { DailyBackup, RestoreReport } from "../../shared/library/safekeeping.ts";
import type { DamagedRecord } from "../../shared/library/shelf.ts";
import { countOf, describeRestore } from "../../shared/library/wording.ts";
import { noteFinal } from "../actions/undoably.ts";
import { invoke, onEvent } from "../bridge.ts";
import { attempt, toast } from "../ui/toast.ts";
import { useShelf } from "./shelf-store.ts";

/** Main's upkeep begins with the first question about it, which waits until start-up is over. */
const UPKEEP_AFTER_MS = 3000;

export type SafekeepingDialog =
  | { kind: "check" }
  | { kind: "conflict-copies" }
  | { kind: "unfinished-restore"; file: string }
  | { kind: "findings"; title: string; summary: string; damaged: DamagedRecord[] };

export const useSafekeeping = create<{ daily?: DailyBackup; dialog?: SafekeepingDialog }>(() => ({}));

export const showSafekeeping = (dialog: SafekeepingDialog): void => useSafekeeping.setState({ dialog });
export const closeSafekeeping = (): void => useSafekeeping.setState({ dialog: undefined });

export async function loadDailyBackup(): Promise<void> {
  useSafekeeping.setState({ daily: await invoke("dailyBackup.status") });
}

/** Returns how to stop. */
export function followDailyBackup(): () => void {
  const timer = setTimeout(() => attempt(loadDailyBackup), UPKEEP_AFTER_MS);
  const stop = onEvent("dailyBackup.changed", (daily) => useSafekeeping.setState({ daily }));
  return () => {
    clearTimeout(timer);
    stop();
  };
}

export async function backUpLibrary(): Promise<void> {
  const report = await invoke("library.backUp");
  if (!report) return;
  const { file, damaged } = report;
  if (!damaged.length) return toast(`Backed up the library to ${file}.`);
  const summary = `${file} holds everything else, but ${countOf(damaged.length, "file")} of the library could not be backed up whole. Keep your earlier backups.`;
  showSafekeeping({ kind: "findings", title: "Backed up, with damage", summary, damaged });
}

/** No record need change when a restore ends, so no event says that it did. */
async function reloadOverview(): Promise<void> {
  useShelf.setState({ overview: await invoke("library.overview") });
}

async function tellOf(restoring: Promise<RestoreReport | null>): Promise<void> {
  const report = await restoring.finally(reloadOverview);
  if (!report) return;
  noteFinal("A restore from a backup cannot be undone. History has the text that it replaced.");
  const [summary, { damaged }] = [describeRestore(report), report];
  if (damaged.length) showSafekeeping({ kind: "findings", title: "Restored in part", summary, damaged });
  else toast(summary, { tone: report.keptFolder || report.renamed.length ? "info" : "success" });
}

export function restoreLibrary(): Promise<void> {
  return tellOf(invoke("library.restore"));
}

export function finishRestore(): Promise<void> {
  closeSafekeeping();
  return tellOf(invoke("library.finishRestore"));
}

export function dismissRestore(): Promise<void> {
  closeSafekeeping();
  return invoke("library.dismissRestore").then(reloadOverview);
}
