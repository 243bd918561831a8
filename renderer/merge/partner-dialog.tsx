import { sortBy, uniqBy } from "es-toolkit";
import { Search } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useRef, useState } from "react";
import type { ShelfRow } from "../../shared/library/shelf.ts";
import { displayName } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Dialog } from "../ui/dialog.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { Notice } from "../ui/notice.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import styles from "./merge.module.css";
import { closeMerge, openMerge } from "./merge-store.ts";
import { PersonaLine } from "./persona-line.tsx";

const MOST_LISTED = 50;

/** Before anything is typed, namesakes come first. */
async function partnersOf(
  id: string,
  search: string,
): Promise<{ name: string; rows: ShelfRow[]; hasMore: boolean }> {
  const name = (await invoke("shelf.filing", { ids: [id] }))[0]?.name ?? "";
  const pages = await Promise.all(
    (search ? [search] : [name, ""]).map((words) =>
      invoke("shelf.page", { query: { search: words }, offset: 0, limit: MOST_LISTED }),
    ),
  );
  const others = uniqBy(
    pages.flatMap(({ rows }) => rows),
    (row) => row.id,
  ).filter((row) => row.id !== id);
  return {
    name,
    rows: search ? others : sortBy(others, [(row) => Number(row.name !== name)]),
    hasMore: pages.some(({ total }) => total > MOST_LISTED),
  };
}

function SearchBox({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  // The dialog takes the focus as it opens, so this has to come after.
  useEffect(() => {
    const frame = requestAnimationFrame(() => box.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, []);
  return (
    <TextInput
      ref={box}
      icon={Search}
      aria-label="Search personas"
      placeholder="Search"
      value={value}
      onChange={onChange}
    />
  );
}

export default function PartnerDialog({ id }: { id: string }): ReactElement {
  const [search, setSearch] = useState("");
  const { value, error } = useAnswer(useCallback(() => partnersOf(id, search), [id, search]));
  return (
    <Dialog
      title={value ? `Merge ${displayName(value.name)} with…` : "Merge with…"}
      description="You will see what changes before anything is merged."
      className={styles.partners}
      onClose={closeMerge}
    >
      <div className={styles.stack}>
        <SearchBox value={search} onChange={setSearch} />
        {error && <Notice tone="danger">{error}</Notice>}
        <ul className={styles.plain}>
          {value?.rows.map((row) => (
            <li key={row.id}>
              <button type="button" className={styles.partner} onClick={() => openMerge([id, row.id])}>
                <PersonaLine persona={row} />
              </button>
            </li>
          ))}
        </ul>
        {value?.rows.length === 0 && (
          <p className={styles.quiet}>
            {search ? "No other persona matches." : "There is no other persona."}
          </p>
        )}
        {value?.hasMore && <p className={styles.quiet}>Search to find the others.</p>}
      </div>
    </Dialog>
  );
}
