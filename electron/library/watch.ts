import { type FSWatcher, mkdirSync, watch } from "node:fs";
import { idOfFile, PLACES, type Records } from "./records.ts";

/** Reports records that any process changes. Returns how to stop. */
export function watchRecords(records: Pick<Records, "folder">, onChange: (id: string) => void): () => void {
  const watchers: FSWatcher[] = [];
  for (const place of PLACES) {
    try {
      mkdirSync(records.folder(place), { recursive: true });
      const watcher = watch(records.folder(place), { persistent: false }, (_event, name) => {
        const id = name && !name.startsWith(".") && idOfFile(name);
        if (id) onChange(id);
      });
      watchers.push(watcher.on("error", () => watcher.close()));
    } catch {
      // Some disks cannot be watched. The window also rescans whenever it comes to the front.
    }
  }
  return () => {
    for (const watcher of watchers) watcher.close();
  };
}
