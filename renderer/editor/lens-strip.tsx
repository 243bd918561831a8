import { RadioGroup } from "radix-ui";
import { memo, type ReactElement, useId } from "react";
import { LENSES, PASTE_LENS, siteOfLens } from "../../shared/lenses/platform-fields.ts";
import { useCommand } from "../actions/commands.ts";
import { showPane, useLayout } from "../layout/layout-store.ts";
import { setLens, useShelf } from "../shelf/shelf-store.ts";
import styles from "./lens-strip.module.css";
import { useLens } from "./use-field.ts";

const CHOICES = [...LENSES, PASTE_LENS];

/** The paste lens comes back with the site that it was left on. */
let lastPasteLens = PASTE_LENS.id;

function choose(id: string): void {
  const { lens } = useShelf.getState();
  if (siteOfLens(lens) !== undefined) lastPasteLens = lens;
  setLens(id === PASTE_LENS.id ? lastPasteLens : id);
  // Its site and its Copy button are in the pane.
  if (id === PASTE_LENS.id && !useLayout.getState().isPaneOpen) showPane("preview");
}

export const LensStrip = memo(function LensStrip(): ReactElement {
  const lens = useLens();
  const labelId = useId();
  const index = CHOICES.findIndex(({ id }) => id === lens.id);
  const step = (by: number): void => choose((CHOICES.at((index + by) % CHOICES.length) ?? lens).id);
  useCommand("next-lens", () => step(1));
  useCommand("previous-lens", () => step(-1));
  return (
    <div className={styles.strip}>
      <span id={labelId} className={styles.caption}>
        Write for
      </span>
      <RadioGroup.Root
        className={styles.lenses}
        aria-labelledby={labelId}
        value={lens.id}
        onValueChange={choose}
      >
        {CHOICES.map(({ id, label }) => (
          <RadioGroup.Item key={id} value={id} title={label} className={styles.lens}>
            {label}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </div>
  );
});
