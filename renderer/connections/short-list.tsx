import { type ReactElement, type ReactNode, useState } from "react";
import { goToPersona } from "../editor/draft-store.ts";
import { openLorebook } from "../lorebooks/lorebook-store.ts";
import { Button } from "../ui/button.tsx";
import styles from "./connections.module.css";

const AT_FIRST = 5;
const STEP = 50;

interface ShortListProps<Item> {
  label: string;
  items: Item[];
  children: (item: Item) => ReactNode;
}

/** The first few items, and the rest on request. */
export function ShortList<Item>({ label, items, children }: ShortListProps<Item>): ReactElement {
  const [shown, setShown] = useState(AT_FIRST);
  return (
    <>
      <ul aria-label={label} className={styles.list}>
        {items.slice(0, shown).map(children)}
      </ul>
      {items.length > shown && (
        <Button size="sm" variant="ghost" className={styles.more} onClick={() => setShown(shown + STEP)}>
          Show {Math.min(STEP, items.length - shown)} more
        </Button>
      )}
    </>
  );
}

export function RecordName({
  persona,
  lorebook,
  name,
}: {
  persona: string;
  lorebook?: string;
  name: string;
}): ReactElement {
  const open = (): unknown => (lorebook ? openLorebook(lorebook) : goToPersona(persona));
  return (
    <button type="button" dir="auto" className={styles.name} onClick={open}>
      {name}
    </button>
  );
}
