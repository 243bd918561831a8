import { type ReactElement, useEffect, useId, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { BASE_NAME } from "../../../shared/persona/variants.ts";
import { useDraft } from "../draft-store.ts";
import { showVariant, showVariantDialog } from "./variant-actions.ts";
import styles from "./variants.module.css";

function rename(id: string | undefined): void {
  if (id && !useDraft.getState().stored?.readOnly) showVariantDialog("rename");
}

/** The browser's own radio buttons: with twenty variants, those of Radix took a third of a switch. */
export function VariantTabs({ labelId }: { labelId: string }): ReactElement {
  // Two flat lists, so that typing in a variant does not render them.
  const ids = useDraft(useShallow(({ whole }) => whole?.variants?.map(({ id }) => id) ?? []));
  const names = useDraft(useShallow(({ whole }) => whole?.variants?.map(({ name }) => name) ?? []));
  const variant = useDraft((state) => state.variant);
  const group = useId();
  const strip = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what moves the chosen one
  useEffect(() => {
    const chosen = strip.current?.querySelector<HTMLElement>(":checked");
    // The arrow keys start from the focus, which a shortcut or an undo would leave behind.
    if (strip.current?.contains(document.activeElement)) chosen?.focus({ preventScroll: true });
    chosen?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [variant, ids, names]);
  return (
    <div
      ref={strip}
      role="radiogroup"
      className={styles.strip}
      aria-labelledby={labelId}
      onKeyDown={(event) => {
        if (event.key !== "Home" && event.key !== "End") return;
        event.preventDefault();
        showVariant(event.key === "End" ? ids.at(-1) : undefined);
      }}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY })}
    >
      {[undefined, ...ids].map((id, index) => {
        const name = names[index - 1] ?? BASE_NAME;
        return (
          <label key={id ?? ""} title={name} className={styles.tab} data-chosen={id === variant}>
            <input
              type="radio"
              name={group}
              checked={id === variant}
              onChange={() => showVariant(id)}
              onDoubleClick={() => rename(id)}
            />
            <span dir="auto">{name}</span>
          </label>
        );
      })}
    </div>
  );
}
