import { throttle, union } from "es-toolkit";
import { type ReactNode, useEffect } from "react";
import { useCommand } from "../actions/commands.ts";
import { invoke, onEvent } from "../bridge.ts";
import { rarelyWhileTyping } from "../documents/unsaved.ts";
import { useDraft } from "../editor/draft-store.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { useLorebook } from "../lorebooks/lorebook-store.ts";
import { useRows } from "../shelf/shelf-rows.ts";
import { afterPaint } from "../ui/after-paint.ts";
import { dialogOnDemand } from "../ui/on-demand.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { onWindowFocus } from "../ui/window-focus.ts";
import { refreshConnections, showConnectionDialog, useConnections } from "./connections-store.ts";
import { syncNow } from "./sync-actions.ts";

const ConnectionDialogs = dialogOnDemand(() => import("./connection-dialogs.tsx"));

const REFRESH_EVERY_MS = 300;

function noteWritten(ids: string[]): void {
  const { connections, written, advised } = useConnections.getState();
  useConnections.setState({ written: union(written, ids), advised: union(advised, ids) });
  if (useLayout.getState().place === "connections") return;
  for (const { id, app } of connections)
    if (app.afterWriting && ids.includes(id) && !advised.includes(id))
      toast(app.afterWriting, { tone: "info" });
}

function followConnections(): () => void {
  const refresh = rarelyWhileTyping(throttle(() => void attempt(refreshConnections), REFRESH_EVERY_MS));
  const isConnected = (): boolean => useConnections.getState().connections.length > 0;
  let typedIn: string | null = null;
  function noteTyping(): void {
    const id = [useLorebook.getState(), useDraft.getState()].find(({ isSaved }) => !isSaved)?.id ?? null;
    if (id === typedIn) return;
    typedIn = id;
    // Only a hint: without it, a sync is still safe.
    if (isConnected()) invoke("connections.typing", { id }).catch(() => undefined);
  }
  const stops = [
    onEvent("connections.changed", refresh),
    onEvent("connections.written", ({ connections }) => noteWritten(connections)),
    onEvent("library.changed", refresh),
    onEvent("lorebooks.changed", refresh),
    useDraft.subscribe(noteTyping),
    useLorebook.subscribe(noteTyping),
    onWindowFocus(refresh),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

/** The connections' commands and dialogs. */
export function ConnectionsLayer(): ReactNode {
  const dialog = useConnections((state) => state.dialog);
  const isShelfShown = useRows(({ query }) => query !== null);
  useEffect(followConnections, []);
  // The shelf comes first.
  useEffect(() => {
    if (isShelfShown) afterPaint(() => attempt(refreshConnections));
  }, [isShelfShown]);
  useCommand("connect", () => showConnectionDialog({ kind: "connect" }));
  useCommand("sync", () => refreshConnections().then(() => syncNow()));
  useCommand("show-connections", () => showPlace("connections"));
  return dialog && <ConnectionDialogs dialog={dialog} />;
}
