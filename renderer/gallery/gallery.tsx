import { X } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useEffect } from "react";
import { showPlace } from "../layout/layout-store.ts";
import { LIST_ID, PersonaList } from "../shelf/persona-list.tsx";
import { ScopeBar } from "../shelf/scope-bar.tsx";
import { SearchBox } from "../shelf/search-box.tsx";
import { selectOpenOnly } from "../shelf/selection.ts";
import { ShelfFooter } from "../shelf/shelf-footer.tsx";
import { restartRows } from "../shelf/shelf-rows.ts";
import { ViewMenu } from "../shelf/view-menu.tsx";
import { IconButton } from "../ui/button.tsx";
import { Filters } from "./filters.tsx";
import styles from "./gallery.module.css";

const leave = (): void => showPlace("personas");

/** A menu's keys come through here too, and the search box has its own use for Escape. */
function onKeyDown({ key, defaultPrevented, target }: KeyboardEvent): void {
  if (key === "Escape" && !defaultPrevented && (target as Element).id === LIST_ID) leave();
}

/** The shelf at the size of the window. */
export default function Gallery(): ReactElement {
  useEffect(() => {
    restartRows();
    document.getElementById(LIST_ID)?.focus();
    return () => {
      selectOpenOnly();
      restartRows();
    };
  }, []);
  return (
    <main className={styles.gallery} onKeyDown={onKeyDown}>
      <header className={styles.bar}>
        <h1>Gallery</h1>
        <div className={styles.search}>
          <SearchBox />
        </div>
        <Filters />
        <span className={styles.end}>
          <ViewMenu />
          <IconButton icon={X} label="Close the gallery" onClick={leave} />
        </span>
      </header>
      <ScopeBar />
      <PersonaList isGallery />
      <div className={styles.foot}>
        <ShelfFooter />
      </div>
    </main>
  );
}
