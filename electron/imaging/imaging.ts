/** All picture work, behind one interface. Importing this file does not load sharp. */
import type * as operations from "./operations.ts";

export type Imaging = typeof operations;
export type Operation = keyof Imaging;
export type RunOperation = (operation: Operation, args: unknown[]) => Promise<unknown>;

export function imagingThrough(run: RunOperation): Imaging {
  const forward =
    <Name extends Operation>(name: Name): Imaging[Name] =>
    (...args: unknown[]) =>
      run(name, args) as never;
  return {
    portraitPng: forward("portraitPng"),
    animatedPortrait: forward("animatedPortrait"),
    encodedAs: forward("encodedAs"),
    isRefitOf: forward("isRefitOf"),
    thumbnail: forward("thumbnail"),
    palette: forward("palette"),
    drawCard: forward("drawCard"),
    drawDesignedCard: forward("drawDesignedCard"),
    drawSheet: forward("drawSheet"),
    unlettered: forward("unlettered"),
    animationSheet: forward("animationSheet"),
    animationFrame: forward("animationFrame"),
    boardStill: forward("boardStill"),
    referenceJpeg: forward("referenceJpeg"),
    bestJpeg: forward("bestJpeg"),
    shrunkPhoto: forward("shrunkPhoto"),
    moodBoard: forward("moodBoard"),
  };
}

export const runHere: RunOperation = async (operation, args) =>
  Reflect.apply((await import("./operations.ts"))[operation], undefined, args);

/** For plain Node. Electron's main process must never load sharp: it uses `pooledImaging`. */
export const localImaging: Imaging = imagingThrough(runHere);
