import { StudioError } from "../../../shared/studio-error.ts";
import type { Adapter } from "../adapter.ts";
import { lumiverseAdapter } from "./lumiverse/adapter.ts";
import { marinaraAdapter } from "./marinara/adapter.ts";
import { sillyTavernAdapter } from "./sillytavern/adapter.ts";

export const ADAPTERS: readonly Adapter[] = [sillyTavernAdapter, lumiverseAdapter, marinaraAdapter];

export function adapterFor(app: string): Adapter {
  const adapter = ADAPTERS.find(({ id }) => id === app.trim().toLowerCase());
  if (adapter) return adapter;
  throw new StudioError(
    "usage",
    `“${app}” cannot be connected. The apps are ${ADAPTERS.map(({ id }) => id).join(", ")}.`,
  );
}
