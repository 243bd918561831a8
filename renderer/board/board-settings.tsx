import { type ReactElement, useEffect, useState } from "react";
import { formatBytes } from "../../shared/board/board.ts";
import type { BoardSetup } from "../../shared/ipc/board.ts";
import { countOf } from "../../shared/library/wording.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./board-settings.module.css";

export function BoardSettings(): ReactElement | null {
  const [setup, setSetup] = useState<BoardSetup>();
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => void attempt(() => invoke("board.setup")).then(setSetup), []);
  if (!setup) return null;

  const { cache, ffmpegDir } = setup;
  const reload = async (): Promise<void> => setSetup(await invoke("board.setup"));
  const emptyCache = (): Promise<void> => attempt(() => invoke("board.emptyCache").then(reload));

  function chooseFfmpeg(which: "bundled" | "own"): void {
    setRefusal(undefined);
    invoke("board.useFfmpeg", { which }).then(reload, (error) => setRefusal(messageOf(error)));
  }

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
              : `${countOf(cache.images, "image")}, ${formatBytes(cache.bytes)}`}
          </span>
          <Button onClick={emptyCache}>Empty the cache</Button>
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
          {ffmpegDir && <Button onClick={() => chooseFfmpeg("bundled")}>Use the bundled ones</Button>}
          <Button onClick={() => chooseFfmpeg("own")}>Choose a folder…</Button>
        </div>
        {refusal && <Notice tone="danger">{refusal}</Notice>}
      </section>
    </>
  );
}
