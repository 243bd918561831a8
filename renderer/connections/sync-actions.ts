import { without } from "es-toolkit";
import type { InputOf } from "../../shared/ipc/index.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { SyncResult } from "../../shared/sync/connection.ts";
import { invoke } from "../bridge.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { toast, withdrawToast } from "../ui/toast.ts";
import {
  type Connected,
  refreshConnections,
  showConnectionDialog,
  useConnections,
} from "./connections-store.ts";
import { summaryOf } from "./wording.ts";

type Request = InputOf<"connections.sync">;

let lastNews = "";

/** Each takes the place of the one before, which is no longer how things stand. */
const tell: typeof toast = (message, options) => {
  withdrawToast(lastNews);
  lastNews = message;
  toast(message, options);
};

export async function whileSyncing<Result>(
  connection: string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const sync = { connection };
  useConnections.setState(({ syncing }) => ({ syncing: [...syncing, sync], advised: [] }));
  try {
    return await work().finally(refreshConnections);
  } finally {
    useConnections.setState(({ syncing }) => ({ syncing: without(syncing, sync) }));
  }
}

export function runSync(request: Request): Promise<SyncResult[]> {
  return whileSyncing(request.connection, () => invoke("connections.sync", request));
}

export function reportSync(results: SyncResult[]): void {
  const { message, tone } = summaryOf(results);
  const isToShow = tone !== "success" && useLayout.getState().place !== "connections";
  tell(message, {
    tone,
    action: isToShow ? { label: "Show", run: () => showPlace("connections") } : undefined,
  });
}

/** A connection that has never synced shows its plan instead. */
export async function syncNow({
  connection,
  only,
}: Pick<Request, "connection" | "only"> = {}): Promise<void> {
  const chosen = useConnections.getState().connections.filter(({ id }) => id === (connection ?? id));
  if (!chosen.length) return showConnectionDialog({ kind: "connect" });
  if (chosen.some(({ lastSyncAt }) => lastSyncAt))
    reportSync(await runSync({ connection, only, onlyStarted: true }));
  const fresh = chosen.find(({ lastSyncAt }) => !lastSyncAt);
  if (fresh && !useConnections.getState().dialog)
    showConnectionDialog({ kind: "plan", connection: fresh.id });
}

export async function linkTo(
  { id, title, lastSyncAt }: Connected,
  ids: string[],
  variant?: string,
  variantName?: string,
): Promise<void> {
  await invoke("connections.link", { connection: id, ids, variant });
  const isOnItsWay = lastSyncAt && useConnections.getState().isAutomatic;
  const subject = variantName ? `the variant “${variantName}”` : countOf(ids.length);
  tell(`Linked ${subject} to ${title}.`, {
    action: isOnItsWay ? undefined : { label: "Sync now", run: () => syncNow({ connection: id }) },
  });
}

export async function unlinkFrom({ id, title }: Connected, ids: string[]): Promise<void> {
  await invoke("connections.unlink", { connection: id, ids });
  tell(`Unlinked from ${title}. Nothing was deleted there.`);
}

/** Syncs the other copies that one lorebook held up, once it has been dealt with through this link. */
export async function freeSharers(connection: string, link: string, lorebooks: string[] = []): Promise<void> {
  const { troubles = [] } = useConnections.getState().connections.find(({ id }) => id === connection) ?? {};
  for (const other of troubles)
    if (other.link !== link && other.lorebooks?.some((id) => lorebooks.includes(id)))
      await runSync({ connection, only: { persona: other.persona, link: other.link } });
}

export async function makeAgain(connection: string, persona: string, link: string): Promise<void> {
  const copy = (await invoke("links.list", { id: persona })).find((each) => each.link === link);
  if (!copy) return;
  const lorebooks = useConnections.getState().troubles.get(link)?.lorebooks;
  await invoke("connections.link", { connection, ids: [persona], variant: copy.variant?.id });
  await syncNow({ connection, only: { persona } });
  await freeSharers(connection, link, lorebooks);
}

export async function setAutomatic(isAutomatic: boolean): Promise<void> {
  useConnections.setState({ isAutomatic });
  await invoke("connections.setAutomatic", { isAutomatic }).finally(refreshConnections);
}
