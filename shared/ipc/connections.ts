import { z } from "zod";
import { sides } from "../merge/conflict.ts";
import type { MergePreview } from "../merge/merge.ts";
import type { LorebookPreview } from "../merge/merge-lorebook.ts";
import { personaId } from "../persona/persona.ts";
import type { CompanionState, Connection, SyncResult, UsualPlace } from "../sync/connection.ts";
import type { Journal, SyncChange, Trouble } from "../sync/journal.ts";
import { call, grantToken } from "./declare.ts";

/** All that the window knows of an app. */
export interface ConnectableApp {
  id: string;
  label: string;
  reachedBy: "folder" | "address";
  needsSignIn: boolean;
  afterWriting?: string;
}

/** `notes` may quote an app, so they are known only of this window's syncs. */
export type Named<Entry> = Entry & { name: string; notes?: string[] };

export interface ShownTrouble extends Named<Trouble> {
  /** What is out of step: its lorebooks, or else the persona. */
  subjects: { name: string; lorebook?: string }[];
}

export interface ConnectionState extends Connection, Pick<Journal, "problem"> {
  /** Absent until its first sync, before which it never syncs by itself. */
  lastSyncAt?: string;
  linked: number;
  /** Copies with no other trouble whose persona or lorebooks have changed since they were synced. */
  waiting: number;
  /** The links of the copies that lack a change to one of their lorebooks. */
  lackingLore: string[];
  troubles: ShownTrouble[];
  /** `owner` names the persona whose lorebook changed. */
  changes: (Named<SyncChange> & { owner?: string })[];
}

export interface ConnectionsState {
  /** Empty while nothing is connected. */
  apps: ConnectableApp[];
  connections: ConnectionState[];
  isAutomatic: boolean;
}

export type OfferedPlace = UsualPlace & { token: string };
export type UndoPreview = (MergePreview | LorebookPreview) & { isRefiled?: boolean };

const one = z.object({ connection: z.uuid() });
const change = one.extend({ change: z.uuid() });
const personas = one.extend({ ids: z.array(personaId) });
const typed = z.string().max(2000).optional();

export const connectionCalls = {
  "connections.state": call().returns<ConnectionsState>(),
  "connections.apps": call().returns<ConnectableApp[]>(),
  "connections.hasKeyring": call().returns<boolean>(),
  "connections.usualPlaces": call().returns<OfferedPlace[]>(),
  /** Empty when the user cancels. */
  "connections.pickPlace": call(z.object({ app: z.string() })).returns<OfferedPlace[]>(),
  /** By a folder's `token` or by `address`. Connecting the same place again renews its sign-in. */
  "connections.connect": call(
    z.object({ app: z.string(), token: grantToken.optional(), address: typed, user: typed, password: typed }),
  ).returns<Connection>(),
  "connections.disconnect": call(one).returns<Connection>(),
  "connections.companion": call(one).returns<CompanionState | null>(),
  "connections.installCompanion": call(one).returns<CompanionState>(),
  "connections.removeCompanion": call(one).returns<CompanionState>(),
  "connections.link": call(personas.extend({ variant: z.string().optional() })).returns<Connection>(),
  "connections.unlink": call(personas).returns<Connection>(),
  "connections.pull": call(one).returns<SyncResult[]>(),
  "connections.sync": call(
    one.partial().extend({
      only: z.object({ persona: personaId, link: z.string().optional() }).optional(),
      onlyStarted: z.boolean().optional(),
      dryRun: z.boolean().optional(),
      sides: z.record(z.string(), sides).optional(),
    }),
  ).returns<SyncResult[]>(),
  /** Ends the syncs and pulls that were asked for, after the persona at hand. */
  "connections.stop": call().returns<void>(),
  /** The copy's picture as the app has it, for a conflict. */
  "connections.picture": call(one.extend({ persona: personaId, link: z.string() })).returns<
    { bytes: Uint8Array; mime: string } | undefined
  >(),
  "connections.lookAtUndo": call(change).returns<UndoPreview>(),
  /** Every conflict with a later edit needs a side. */
  "connections.undo": call(change.extend({ sides })).returns<void>(),
  "connections.setAutomatic": call(z.object({ isAutomatic: z.boolean() })).returns<void>(),
  /** The persona or lorebook with unsaved edits, which a sync that nobody asked for leaves until they are saved. */
  "connections.typing": call(z.object({ id: z.uuid().nullable() })).returns<void>(),
};

export interface ConnectionEvents {
  "connections.changed": undefined;
  /** Something was written to each of these. */
  "connections.written": { connections: string[] };
}
