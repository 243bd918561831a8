import type { ReactElement } from "react";
import { create } from "zustand";
import { outlineWithLore } from "../../shared/lenses/outline.ts";
import type { Lens } from "../../shared/lenses/platform-fields.ts";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { LoreSummary } from "./lore.tsx";
import { Losses } from "./loss-summary.tsx";
import { Outline } from "./outline.tsx";
import styles from "./preview.module.css";
import { usePromptStyles } from "./prompt-style.ts";
import { useLore } from "./use-lore.ts";
import { usePreview } from "./use-preview.ts";

const useMacroView = create<{ view: "expanded" | "raw" }>(() => ({ view: "expanded" }));

export function MacroSwitch(): ReactElement {
  const { view } = useMacroView();
  const options = [
    { value: "expanded", label: "Expanded" },
    { value: "raw", label: "Raw" },
  ] as const;
  return (
    <Segmented
      label="Macros"
      options={options}
      value={view}
      onChange={(chosen) => useMacroView.setState({ view: chosen })}
    />
  );
}

/** What one app sends for the open persona, and what does not reach that app. */
export function LensPreview({ id, lens }: { id: string; lens: Lens }): ReactElement {
  const { view } = useMacroView();
  const chosenStyle = usePromptStyles((chosen) => chosen[lens.id]);
  const options = lens.previewStyles?.map(({ id, label }) => ({ value: id, label })) ?? [];
  const style = (options.find(({ value }) => value === chosenStyle) ?? options[0])?.value;
  const { value: preview, error } = usePreview(id, lens.id, style);
  const { value: lore, error: loreError } = useLore(lens.id);
  return (
    <>
      {style && (
        <Segmented
          label="Prompt style"
          className={styles.styles}
          options={options}
          value={style}
          onChange={(chosen) => usePromptStyles.setState({ [lens.id]: chosen })}
        />
      )}
      {error && (
        <Notice tone="warning" title="The preview could not be built">
          {error}
        </Notice>
      )}
      {preview && (
        <>
          <Outline
            rows={outlineWithLore(preview.outline, lore?.placed ?? [])}
            text={preview[view]}
            view={view}
          />
          {lore && <LoreSummary lore={lore} text={preview[view]} view={view} />}
          {loreError && (
            <Notice tone="warning" title="Shown without lore">
              {loreError}
            </Notice>
          )}
          {preview.notes.map((note) => (
            <p key={note} className={styles.note}>
              {note}
            </p>
          ))}
          <Losses losses={preview.losses} isWhole={preview.isWhole} />
        </>
      )}
    </>
  );
}
