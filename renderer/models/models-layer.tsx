import { useCommand } from "../commands.ts";
import { showPane } from "../layout/layout-store.ts";

export function ModelsLayer(): null {
  useCommand("try-out", () => showPane("try-out"));
  return null;
}
