import { ChevronRight, TriangleAlert } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { Spinner } from "../ui/meter.tsx";
import { PersonaList } from "./persona-list.tsx";
import { ScopeBar } from "./scope-bar.tsx";
import { SearchBox } from "./search-box.tsx";
import styles from "./shelf.module.css";
import { ShelfFooter } from "./shelf-footer.tsx";
import { showDialog, useShelf } from "./shelf-store.ts";
import { followLibrary } from "./shelf-sync.ts";
import { ViewMenu } from "./view-menu.tsx";

function DamageNotice(): ReactElement | null {
  const count = useShelf(({ overview }) => overview?.damaged.length);
  const isAllNewer = useShelf(({ overview }) => overview?.damaged.every(({ isNewer }) => isNewer));
  if (!count) return null;
  return (
    <button type="button" className={styles.damage} onClick={() => showDialog({ kind: "damaged" })}>
      <TriangleAlert size={15} aria-hidden />
      <span>{countOf(count, isAllNewer ? "newer record" : "damaged record")}</span>
      <ChevronRight size={15} aria-hidden />
    </button>
  );
}

function JobStatus(): ReactElement | null {
  const job = useShelf((state) => state.job);
  if (!job) return null;
  return (
    <p role="status" className={styles.job}>
      <Spinner />
      {job === "backup" ? "Backing up…" : "Restoring…"}
    </p>
  );
}

export function Shelf(): ReactElement {
  useEffect(followLibrary, []);
  return (
    <>
      <div className={styles.top}>
        <SearchBox />
        <ViewMenu />
      </div>
      <ScopeBar />
      <PersonaList />
      <DamageNotice />
      <JobStatus />
      <ShelfFooter />
    </>
  );
}
