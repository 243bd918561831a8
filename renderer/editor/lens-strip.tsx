import { RadioGroup } from "radix-ui";
import { type ReactElement, useId } from "react";
import { LENSES } from "../../shared/lenses/platform-fields.ts";
import { useCommand } from "../actions/commands.ts";
import { setLens } from "../shelf/shelf-store.ts";
import styles from "./lens-strip.module.css";
import { useLens } from "./use-field.ts";

export function LensStrip(): ReactElement {
  const lens = useLens();
  const labelId = useId();
  const step = (by: number): void =>
    setLens((LENSES.at((LENSES.findIndex(({ id }) => id === lens.id) + by) % LENSES.length) ?? lens).id);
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
        onValueChange={setLens}
      >
        {LENSES.map(({ id, label }) => (
          <RadioGroup.Item key={id} value={id} title={label} className={styles.lens}>
            {label}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </div>
  );
}
