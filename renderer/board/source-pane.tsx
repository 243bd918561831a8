import { type ReactElement, useCallback, useEffect, useState } from "react";
import { formatBytes, formatTimestamp, type LoadedFile, SHEET } from "../../shared/board/board.ts";
import { invoke } from "../bridge.ts";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { pictureOf } from "./board-actions.ts";
import { ZoomPane } from "./zoom-pane.tsx";

/** Below this width a picture's own pixels are shown as squares, as pixel art wants. */
const TINY = 257;

function useObjectUrl(bytes: Uint8Array | undefined): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!bytes) return setUrl(undefined);
    const made = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [bytes]);
  return bytes && url;
}

/** The original still, or the frame behind one tile of a sheet, at its own resolution. */
export function SourcePane({ id, file, tile }: { id: string; file: LoadedFile; tile: number }): ReactElement {
  const { value, error } = useAnswer(
    useCallback(
      async () => ({ tile, bytes: await invoke("board.original", pictureOf(id, file, tile)) }),
      [id, file, tile],
    ),
  );
  // Decoding takes a moment, and the frame before must not stand under this one's time.
  const bytes = value?.tile === tile ? value.bytes : undefined;
  const url = useObjectUrl(bytes);
  const [size, setSize] = useState<{ width: number; height: number }>();
  const time = file.timestamps?.[tile];
  const details = [
    size && `${size.width} × ${size.height}`,
    time === undefined ? bytes && formatBytes(bytes.length) : `at ${formatTimestamp(time)}`,
  ];
  const aspect = (file.width / file.height) * (file.timestamps ? SHEET.rows / SHEET.columns : 1);

  return (
    <ZoomPane title="Source" detail={details.filter(Boolean).join(" · ")} aspect={aspect}>
      {error && <Notice tone="danger">{error}</Notice>}
      {!error && !url && <Spinner size={20} />}
      {url && (
        <img
          src={url}
          alt={`Source of ${file.name}`}
          decoding="async"
          style={!file.timestamps && size && size.width < TINY ? { imageRendering: "pixelated" } : undefined}
          onLoad={({ currentTarget: image }) =>
            setSize({ width: image.naturalWidth, height: image.naturalHeight })
          }
        />
      )}
    </ZoomPane>
  );
}
