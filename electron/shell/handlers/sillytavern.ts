import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { connectedInstall, findInstallUsers, planSend } from "../../use-cases/send.ts";
import type { ShellContext } from "../context.ts";
import { lastFolders } from "../last-folders.ts";

type All = Handlers<typeof transferCalls>;

export function sillyTavernHandlers(context: ShellContext): Pick<All, keyof All & `sillytavern.${string}`> {
  const { home, dialogs, grants } = context;
  const folders = lastFolders(home);
  // A promise, so that a slow earlier plan cannot take the place of the one on show.
  let sending: ReturnType<typeof planSend> | undefined;

  return {
    "sillytavern.pick": async ({ again }) => {
      const path = again
        ? ((await folders.read()).sillyTavern ?? (await connectedInstall(context)))
        : await dialogs.openFolder({ about: "apps", title: "Choose your SillyTavern folder" });
      if (!path) return [];
      const users = await findInstallUsers(context, { path });
      if (!again) await folders.remember({ sillyTavern: path });
      return users.map((folder) => grants.add(folder));
    },
    "sillytavern.plan": async ({ token, ...request }) => {
      sending = planSend(context, { ...request, folder: grants.pathOf(token) });
      return (await sending).plan;
    },
    "sillytavern.picture": async ({ key }) => (await sending)?.pictureAt(key),
    "sillytavern.send": async () => {
      if (!sending) throw new StudioError("not-found", "Look at the change first.");
      return (await sending).apply();
    },
  };
}
