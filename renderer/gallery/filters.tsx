import { isEqual } from "es-toolkit";
import { type ReactElement, useEffect } from "react";
import { LENSES } from "../../shared/lenses/platform-fields.ts";
import type { ShelfFilter } from "../../shared/library/shelf.ts";
import { useConnections } from "../connections/connections-store.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { Select } from "../ui/inputs.tsx";
import { Checkbox } from "../ui/toggles.tsx";

const STATES = [
  { value: "", label: "Any state" },
  { value: "attention", label: "Needs a look" },
  { value: "waiting", label: "Waiting" },
  { value: "in-step", label: "In step" },
  { value: "unconnected", label: "In no connected app" },
] as const;

/** The selection goes, so that no action reaches personas that the filter hides. */
function filterBy(change: ShelfFilter): void {
  const { filter } = useShelf.getState();
  const next = { ...filter, ...change };
  if (!isEqual(next, filter)) useShelf.setState({ filter: next, selectedIds: [] });
}

function useLinkStates(isNeeded: boolean): void {
  const troubles = useConnections((state) => state.troubles);
  const lackingLore = useConnections((state) => state.lackingLore);
  useEffect(() => {
    if (!isNeeded) return;
    const links: ShelfFilter["links"] = {};
    for (const link of lackingLore) links[link] = "waiting";
    for (const [link, { state }] of troubles) links[link] = state === "waiting" ? state : "attention";
    filterBy({ links });
  }, [isNeeded, troubles, lackingLore]);
}

/** Each is offered only where it could tell personas apart. */
export function Filters(): ReactElement {
  const { app, state, isUnfiled = false } = useShelf((shelf) => shelf.filter);
  const overview = useShelf((shelf) => shelf.overview);
  const isConnected = useConnections(({ connections }) => connections.length > 0);
  const apps = LENSES.filter(({ id }) => id === app || overview?.platforms.some(({ name }) => name === id));
  useLinkStates(state !== undefined);
  return (
    <>
      {apps.length > 0 && (
        <Select
          aria-label="App"
          value={app ?? ""}
          options={[{ value: "", label: "Any app" }, ...apps.map(({ id, label }) => ({ value: id, label }))]}
          onChange={(value) => filterBy({ app: value || undefined })}
        />
      )}
      {(isConnected || state) && (
        <Select
          aria-label="State"
          value={state ?? ""}
          options={STATES}
          onChange={(value) => filterBy({ state: value || undefined })}
        />
      )}
      <Checkbox
        label="Unfiled"
        checked={isUnfiled}
        onChange={(checked) => filterBy({ isUnfiled: checked })}
      />
    </>
  );
}
