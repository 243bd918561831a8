import type { ReactElement } from "react";
import type { ShelfQuery, ShelfScope } from "../../shared/library/shelf.ts";
import { Button } from "../ui/button.tsx";
import styles from "./persona-list.module.css";
import { showScope } from "./shelf-store.ts";

const REASONS: Record<ShelfScope["kind"], string> = {
  all: "Your personas will appear here.",
  favourites: "Star a persona to keep it here.",
  recent: "Personas that you open will appear here.",
  trash: "The trash is empty.",
  folder: "This folder is empty.",
  tag: "No persona has this tag.",
};

export function NothingHere({ query: { search, scope, filter = {} } }: { query: ShelfQuery }): ReactElement {
  const isSearch = search.trim() !== "";
  return (
    <div className={styles.nothing}>
      <p>
        {isSearch || filter.app || filter.state || filter.isUnfiled
          ? "No persona matches."
          : REASONS[scope.kind]}
      </p>
      {isSearch && scope.kind !== "all" && (
        <Button size="sm" onClick={() => showScope({ kind: "all" })}>
          Search all personas
        </Button>
      )}
    </div>
  );
}
