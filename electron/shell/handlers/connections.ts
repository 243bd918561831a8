import { join } from "node:path";
import { once } from "es-toolkit";
import type { connectionCalls, OfferedPlace } from "../../../shared/ipc/connections.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { UsualPlace } from "../../../shared/sync/connection.ts";
import { namesIn } from "../../files/durable-files.ts";
import type { ShellContext } from "../context.ts";
import type { Caller } from "../syncing/channel.ts";
import type { SyncMethods } from "../syncing/methods.ts";

/** The page asks for the state at every start. With nothing connected, that loads no more than this file. */
export function connectionHandlers(context: ShellContext): Handlers<typeof connectionCalls> {
  const { home, grants, dialogs, keyring } = context;
  const service = once(async () => new (await import("../syncing/window-sync.ts")).WindowSync(context));
  const call: Caller<SyncMethods> = (name, ...input) => service().then(({ call }) => call(name, ...input));
  const offered = (places: UsualPlace[]): OfferedPlace[] =>
    places.map((found) => ({ ...found, token: grants.add(found.place).token }));
  let hasBeenConnected = false;

  return {
    async "connections.state"() {
      hasBeenConnected ||= (await namesIn(join(home, "settings", "connections"))).length > 0;
      return hasBeenConnected ? (await service()).state() : { apps: [], connections: [], isAutomatic: false };
    },
    "connections.apps": async () => (await service()).apps(),
    "connections.hasKeyring": () => keyring.isSecure(),
    "connections.usualPlaces": async () => offered(await call("findUsualPlaces", undefined)),
    async "connections.pickPlace"({ app }) {
      const folder = await dialogs.openFolder({ about: "apps", title: "Choose the app's folder" });
      return folder ? offered(await call("findPlacesIn", { app, folder })) : [];
    },
    async "connections.connect"({ app, token = "", address = "", user, password }) {
      const isAddress =
        (await (await service()).apps()).find(({ id }) => id === app)?.reachedBy === "address";
      return call("connect", { app, place: isAddress ? address : grants.pathOf(token), user, password });
    },
    "connections.disconnect": (input) => call("disconnect", input),
    "connections.companion": (input) => call("companionState", input),
    "connections.installCompanion": (input) => call("installCompanion", input),
    "connections.removeCompanion": (input) => call("removeCompanion", input),
    "connections.link": (input) => call("linkPersonas", input),
    "connections.unlink": (input) => call("unlinkPersonas", input),
    "connections.pull": (input) => call("pull", input),
    "connections.sync": (input) => call("sync", input),
    "connections.stop": () => call("stopAsked"),
    "connections.picture": (input) => call("pictureInApp", input),
    "connections.lookAtUndo": (input) => call("previewSyncUndo", input),
    "connections.undo": (input) => call("undoSyncChange", input),
    "connections.setAutomatic": async ({ isAutomatic }) => (await service()).setAutomatic(isAutomatic),
    "connections.typing": ({ id }) => call("typing", id),
  };
}
