import { type ReactElement, useEffect, useState } from "react";
import { formatBytes } from "../../shared/board.ts";
import type { BoardSetup } from "../../shared/ipc/board.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./board-settings.module.css";

export function BoardSettings(): ReactElement | null {
  const [setup, setSetup] = useState<BoardSetup>();
  useEffect(() => void attempt(() => invoke("board.setup")).then(setSetup), []);
  if (!setup) return null;

  const { cache, ffmpegDir } = setup;
  const after = (change: Promise<void>): Promise<void> =>
    attempt(async () => {
      await change;
      setSetup(await invoke("board.setup"));
    });

  return (
    <>
      <section className={styles.setting}>
        <h3>Cache</h3>
        <p>
          Stills and contact sheets are kept, so that a board opens at once. They are made again when needed.
        </p>
        <div className={styles.row}>
          <span role="status">
            {cache.bytes === 0
              ? "The cache is empty."
              : `${cache.images} ${cache.images === 1 ? "image" : "images"}, ${formatBytes(cache.bytes)}`}
          </span>
          <Button onClick={() => after(invoke("board.emptyCache"))}>Empty the cache</Button>
        </div>
      </section>
      <section className={styles.setting}>
        <h3>ffmpeg</h3>
        <p>
          Clips are read with ffmpeg and ffprobe. For a codec that the bundled ones lack, choose a folder that
          holds your own, version 5.1 or later.
        </p>
        <div className={styles.row}>
          <span role="status">{ffmpegDir ? `Using those in ${ffmpegDir}` : "Using the bundled ones."}</span>
          {ffmpegDir && (
            <Button onClick={() => after(invoke("board.useFfmpeg", { which: "bundled" }))}>
              Use the bundled ones
            </Button>
          )}
          <Button onClick={() => after(invoke("board.useFfmpeg", { which: "own" }))}>Choose a folder…</Button>
        </div>
      </section>
    </>
  );
}
