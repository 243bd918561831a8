import { LibraryBig } from "lucide-react";
import type { ReactElement } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { showPlace } from "../layout/layout-store.ts";
import { PlaceLink } from "../layout/place-link.tsx";
import { useShelf } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { useSettledValue } from "../ui/use-settled.ts";
import { useLorebookPlace } from "./lorebook-store.ts";
import styles from "./lorebooks-link.module.css";
import { useLorebookHits } from "./use-lorebooks.ts";

function searchLorebooks(search: string): void {
  useLorebookPlace.setState({ search, showsTrash: false });
  showPlace("lorebooks");
}

/** The way from the shelf to the lorebooks. A search of the shelf says here what it would find there. */
export function LorebooksLink(): ReactElement {
  const search = useSettledValue(useShelf((shelf) => shelf.search));
  const hits = useLorebookHits(search)?.length;
  return (
    <div className={styles.link}>
      {Boolean(hits) && (
        <Button size="sm" onClick={() => searchLorebooks(search)}>
          Also in {countOf(hits ?? 0, "lorebook")}
        </Button>
      )}
      <PlaceLink place="lorebooks" icon={LibraryBig} label="Lorebooks" />
    </div>
  );
}
