import { isEqual } from "es-toolkit";
import { create } from "zustand";
import type { ConnectableApp, ConnectionState, Named, ShownTrouble } from "../../shared/ipc/connections.ts";
import type { SyncResult } from "../../shared/sync/connection.ts";
import type { SyncChange } from "../../shared/sync/journal.ts";
import { invoke } from "../bridge.ts";
import { pathParts } from "../ui/path-parts.ts";

export interface Connected extends Omit<ConnectionState, "app"> {
  app: ConnectableApp;
  /** The app's name, with what tells this install from another of that app. */
  title: string;
}

export type ConnectionDialog =
  | { kind: "connect" }
  | ({ connection: string } & (
      | { kind: "sign-in" | "bring-in" | "disconnect" }
      | { kind: "plan"; pulled?: SyncResult[] }
      | { kind: "settle"; persona: string; link: string }
      | { kind: "undo"; change: Named<SyncChange> }
    ));

interface Connections {
  connections: Connected[];
  /** By link, so that a row of the shelf need not search. */
  troubles: Map<string, ShownTrouble>;
  lackingLore: Set<string>;
  isAutomatic: boolean;
  /** The syncs under way that the user asked for. One with no `connection` is for all. */
  syncing: { connection?: string }[];
  /** The connections that were written to since the user was last done with their app's advice. */
  written: string[];
  /** Those whose advice has popped up since the last sync on request. Syncing by itself would repeat it at each pause. */
  advised: string[];
  dialog: ConnectionDialog | null;
}

export const useConnections = create<Connections>(() => ({
  connections: [],
  troubles: new Map(),
  lackingLore: new Set(),
  isAutomatic: false,
  syncing: [],
  written: [],
  advised: [],
  dialog: null,
}));

export function useConnection(id: string | undefined): Connected | undefined {
  return useConnections(({ connections }) => connections.find((each) => each.id === id));
}

export function showConnectionDialog(dialog: ConnectionDialog): void {
  useConnections.setState({ dialog });
}

export function closeConnectionDialog(): void {
  useConnections.setState({ dialog: null });
}

function distinction({ id, app, place, user }: ConnectionState, all: ConnectionState[]): string | undefined {
  const others = all.filter((other) => other.app === app && other.id !== id);
  if (!others.length) return undefined;
  return (
    pathParts(place).findLast((part) => others.every((other) => !pathParts(other.place).includes(part))) ??
    user ??
    place
  );
}

let [lastAsked, lastShown] = [0, 0];

export async function refreshConnections(): Promise<void> {
  const turn = ++lastAsked;
  const { apps, connections: all, isAutomatic } = await invoke("connections.state");
  if (turn < lastShown) return;
  lastShown = turn;
  const connections = all.flatMap((each): Connected[] => {
    const [app, own] = [apps.find(({ id }) => id === each.app), distinction(each, all)];
    return app ? [{ ...each, app, title: own ? `${app.label} (${own})` : app.label }] : [];
  });
  const now = useConnections.getState();
  if (isEqual([connections, isAutomatic], [now.connections, now.isAutomatic])) return;
  const troubles = new Map(
    connections.flatMap((each) => each.troubles).map((trouble) => [trouble.link, trouble]),
  );
  const lackingLore = new Set(connections.flatMap((each) => each.lackingLore));
  useConnections.setState({ connections, troubles, lackingLore, isAutomatic });
}
