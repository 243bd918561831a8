/** The entry of the utility process in which the app runs sharp. */
import Module from "node:module";
import { cloneDeepWith } from "es-toolkit";
import type { Outcome } from "../../shared/ipc/declare.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { runHere } from "./imaging.ts";
import type { Job } from "./worker-pool.ts";

type Resolve = (specifier: string, context: unknown) => unknown;
/** Electron's Node has this; the Node 20 typings that we build against do not. */
interface ModuleHooks {
  registerHooks(hooks: { resolve(specifier: string, context: unknown, next: Resolve): unknown }): void;
}

// Native sharp's GLib clashes with Electron's (electron#46323). Denied it, sharp takes its WebAssembly build.
if (process.platform === "linux") {
  (Module as unknown as ModuleHooks).registerHooks({
    resolve(specifier, context, next) {
      if (specifier.startsWith("@img/sharp-linux")) throw new Error("Native sharp is unsafe in Electron.");
      return next(specifier, context);
    },
  });
}

/** WebAssembly sharp returns views of its own shared memory, which cannot be posted. */
function copyBytes(value: unknown): Uint8Array | undefined {
  return value instanceof Uint8Array ? new Uint8Array(value) : undefined;
}

async function outcomeOf({ operation, args }: Job): Promise<Outcome<unknown>> {
  try {
    return { ok: true, value: cloneDeepWith(await runHere(operation, args), copyBytes) };
  } catch (error) {
    return {
      ok: false,
      code: error instanceof StudioError ? error.code : "failed",
      message: messageOf(error),
    };
  }
}

process.parentPort.on("message", async ({ data }) => process.parentPort.postMessage(await outcomeOf(data)));
