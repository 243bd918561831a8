import type { ReactElement } from "react";
import { useLens } from "../editor/use-field.ts";
import { LensPreview, MacroSwitch } from "./lens-preview.tsx";
import styles from "./preview.module.css";

export function PreviewPane({ id }: { id: string }): ReactElement {
  const lens = useLens();
  return (
    <section className={styles.pane} aria-label="What the model sees">
      <div className={styles.heading}>
        <h2>What the model sees</h2>
        <MacroSwitch />
      </div>
      <LensPreview id={id} lens={lens} />
    </section>
  );
}
