import type { UtilityProcess } from "electron";
import { delay, noop } from "es-toolkit";
import { StudioError } from "../../../shared/studio-error.ts";
import { builtPath } from "../../resources.ts";
import type { ShellContext } from "../context.ts";
import { forkInBackground } from "../imaging-process.ts";
import { type Caller, Channel } from "./channel.ts";
import type { MainMethods, SyncMethods } from "./methods.ts";

/** A sync may be cut off anywhere, so quitting does not wait long for an app that is slow to answer. */
const QUIT_PATIENCE_MS = 2000;

/** Calls into the sync process, which starts with the first call, and again after a crash. */
export function syncProcess(
  { home, imaging, keyring, onQuit }: ShellContext,
  news: MainMethods["news"],
): Caller<SyncMethods> {
  const ours: MainMethods = {
    imaging: ({ operation, args }) => Reflect.apply(imaging[operation], undefined, args),
    isSecure: () => keyring.isSecure(),
    encrypt: (text) => keyring.encrypt(text),
    decrypt: (bytes) => keyring.decrypt(Buffer.from(bytes)),
    news,
  };
  let running: { child: UtilityProcess; channel: Channel<SyncMethods> } | undefined;
  let isQuitting = false;

  function start(): NonNullable<typeof running> {
    const child = forkInBackground(builtPath("syncing-worker.js"), "Persona Studio sync", [home]);
    const channel = new Channel<SyncMethods>((message) => child.postMessage(message), ours);
    child.on("message", (message) => void channel.receive(message));
    child.once("exit", () => {
      running = undefined;
      channel.fail(
        new StudioError(
          "crashed",
          "The sync stopped unexpectedly. Nothing is lost, and the next one goes on.",
        ),
      );
    });
    return { child, channel };
  }

  onQuit(async () => {
    isQuitting = true;
    await Promise.race([running?.channel.call("finish").catch(noop), delay(QUIT_PATIENCE_MS)]);
    running?.child.kill();
  });
  return (name, ...input) => {
    if (isQuitting) return Promise.reject(new StudioError("cancelled", "The studio is quitting."));
    running ??= start();
    return running.channel.call(name, ...input);
  };
}
