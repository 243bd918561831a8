import { describeRestore } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { flushDraft } from "../editor/draft-store.ts";
import { toast } from "../ui/toast.ts";
import { useShelf } from "./shelf-store.ts";

async function asJob<Result>(job: "backup" | "restore", work: Promise<Result>): Promise<Result> {
  useShelf.setState({ job });
  return work.finally(() => useShelf.setState({ job: null }));
}

export async function backUpLibrary(): Promise<void> {
  // When the library's disk refuses a save, a backup to another one is all the more welcome.
  await flushDraft().catch(() => undefined);
  const fileName = await asJob("backup", invoke("library.backUp"));
  if (fileName) toast(`Backed up the library to ${fileName}.`);
}

export async function restoreLibrary(): Promise<void> {
  await flushDraft();
  const report = await asJob("restore", invoke("library.restore"));
  if (!report) return;
  toast(describeRestore(report), { tone: report.damaged.length ? "warning" : "success" });
}
