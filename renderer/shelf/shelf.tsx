import { lazy, type ReactElement, Suspense, useEffect } from "react";
import { ConnectionsLink } from "../connections/connections-link.tsx";
import { useLayout } from "../layout/layout-store.ts";
import { LorebooksLink } from "../lorebooks/lorebooks-link.tsx";
import { LibraryNotices } from "./library-notices.tsx";
import { PersonaList } from "./persona-list.tsx";
import { ScopeBar } from "./scope-bar.tsx";
import { SearchBox } from "./search-box.tsx";
import styles from "./shelf.module.css";
import { ShelfFooter } from "./shelf-footer.tsx";
import { followLibrary } from "./shelf-sync.ts";
import { ViewMenu } from "./view-menu.tsx";

const LorebookShelf = lazy(() => import("../lorebooks/lorebook-shelf.tsx"));

export function Shelf(): ReactElement {
  useEffect(followLibrary, []);
  if (useLayout(({ place }) => place === "lorebooks"))
    return (
      <Suspense>
        <LorebookShelf />
      </Suspense>
    );
  return (
    <>
      <div className={styles.top}>
        <SearchBox />
        <ViewMenu />
      </div>
      <ScopeBar />
      <PersonaList />
      <LibraryNotices />
      <nav aria-label="Places" className={styles.places}>
        <LorebooksLink />
        <ConnectionsLink />
      </nav>
      <ShelfFooter />
    </>
  );
}
