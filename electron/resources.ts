import { join } from "node:path";

/**
 * The folder that holds `package.json`. This file sits one level below it both as source (`electron/`)
 * and as built code (`dist/`, which is flat), so one rule serves a checkout, an npm install and the asar.
 */
export const appRoot = join(import.meta.dirname, "..");

/** A file of the build. Every `NAME-worker.ts` or `NAME/worker.ts` in `electron/` is built to `NAME-worker.js`. */
export function builtPath(name: string): string {
  return join(appRoot, "dist", name);
}

/** A path that programs other than Electron can open: those cannot look inside the asar. */
export function unpackedPath(path: string): string {
  return path.replace(/\bapp\.asar(?=[\\/])/, "app.asar.unpacked");
}

export function assetPath(...parts: string[]): string {
  return unpackedPath(join(appRoot, "assets", ...parts));
}
