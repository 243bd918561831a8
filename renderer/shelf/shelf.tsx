import { type ReactElement, useEffect } from "react";
import { LibraryNotices } from "./library-notices.tsx";
import { PersonaList } from "./persona-list.tsx";
import { ScopeBar } from "./scope-bar.tsx";
import { SearchBox } from "./search-box.tsx";
import styles from "./shelf.module.css";
import { ShelfFooter } from "./shelf-footer.tsx";
import { followLibrary } from "./shelf-sync.ts";
import { ViewMenu } from "./view-menu.tsx";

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
      <LibraryNotices />
      <ShelfFooter />
    </>
  );
}
