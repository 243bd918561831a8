import { FileText, Package } from "lucide-react";
import { type ReactElement, useCallback, useMemo } from "react";
import { formatBytes } from "../../shared/board/board.ts";
import type { ExportOptions, ShownFile } from "../../shared/reports/export-plan.ts";
import { invoke } from "../bridge.ts";
import { Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { usePictureUrl } from "../ui/use-picture-url.ts";
import styles from "./file-view.module.css";

function OneFile({ file: { name, size, png, text, entries } }: { file: ShownFile }): ReactElement {
  const url = usePictureUrl(useMemo(() => png && { bytes: png, mime: "image/png" }, [png]));
  const Icon = entries ? Package : FileText;
  return (
    <figure className={styles.file}>
      <figcaption>
        <Icon size={14} aria-hidden />
        <bdi>{name}</bdi>
        <span>{formatBytes(size)}</span>
      </figcaption>
      {png ? <img src={url} alt={name} /> : <pre dir="auto">{text ?? entries?.join("\n")}</pre>}
      {png && text && (
        <>
          <p>Inside the picture, for anyone who has the file:</p>
          <pre>{text}</pre>
        </>
      )}
    </figure>
  );
}

interface FileViewProps {
  ids: string[];
  target: string;
  options: ExportOptions;
}

/** The files themselves, written as Save would write them. Of several personas, the first stands for all. */
export function FileView({ ids: [id = "", ...others], target, options }: FileViewProps): ReactElement {
  const { value, error } = useAnswer(
    useCallback(
      async () => ({ target, options, files: await invoke("export.show", { id, target, options }) }),
      [id, target, options],
    ),
  );
  const files = value?.target === target && value.options === options ? value.files : undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section aria-label="The file" aria-busy={!files && !error} className={styles.view} tabIndex={0}>
      {others.length > 0 && <p>The first persona, as it would be written alone.</p>}
      {error ? <Notice tone="danger">{error}</Notice> : !files && <p>Preparing…</p>}
      {files?.length === 0 && <p>There is nothing to write.</p>}
      {files?.map((file) => (
        <OneFile key={file.name} file={file} />
      ))}
    </section>
  );
}
