import type { ReactElement } from "react";
import { PASTE_LENS } from "../../shared/lenses/platform-fields.ts";
import { useLens } from "../editor/use-field.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { LensPreview, MacroSwitch } from "./lens-preview.tsx";
import { SampleMessage } from "./lore.tsx";
import styles from "./preview.module.css";

const PastePane = onDemand(() => import("../paste/paste-pane.tsx"));

export function PreviewPane({ id }: { id: string }): ReactElement {
  const lens = useLens();
  if (lens.id === PASTE_LENS.id) return <PastePane id={id} />;
  return (
    <section className={styles.pane} aria-label="What the model sees">
      <div className={styles.heading}>
        <h2>What the model sees</h2>
        <MacroSwitch />
      </div>
      <SampleMessage />
      <LensPreview id={id} lens={lens} />
    </section>
  );
}
