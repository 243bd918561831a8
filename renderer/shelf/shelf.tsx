import { LayoutGrid } from "lucide-react";
import type { ReactElement } from "react";
import { ConnectionsLink } from "../connections/connections-link.tsx";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { LorebooksLink } from "../lorebooks/lorebooks-link.tsx";
import { IconButton } from "../ui/button.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { LibraryNotices } from "./library-notices.tsx";
import { PersonaList } from "./persona-list.tsx";
import { ScopeBar } from "./scope-bar.tsx";
import { SearchBox } from "./search-box.tsx";
import styles from "./shelf.module.css";
import { ShelfFooter } from "./shelf-footer.tsx";
import { ViewMenu } from "./view-menu.tsx";

const LorebookShelf = onDemand(() => import("../lorebooks/lorebook-shelf.tsx"));

export function Shelf(): ReactElement {
  if (useLayout(({ place }) => place === "lorebooks")) return <LorebookShelf />;
  return (
    <>
      <div className={styles.top}>
        <SearchBox />
        <IconButton icon={LayoutGrid} label="Gallery" onClick={() => showPlace("gallery")} />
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
