import { describeRestore } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { toast } from "../ui/toast.ts";
import { useShelf } from "./shelf-store.ts";

async function asJob<Result>(job: "backup" | "restore", work: Promise<Result>): Promise<Result> {
  useShelf.setState({ job });
  return work.finally(() => useShelf.setState({ job: null }));
}

export async function backUpLibrary(): Promise<void> {
  const fileName = await asJob("backup", invoke("library.backUp"));
  if (fileName) toast(`Backed up the library to ${fileName}.`);
}

export async function restoreLibrary(): Promise<void> {
  const report = await asJob("restore", invoke("library.restore"));
  if (!report) return;
  toast(describeRestore(report), { tone: report.damaged.length ? "warning" : "success" });
}
