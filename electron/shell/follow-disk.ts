import type { ShellContext } from "./context.ts";

/** The shelf shows the cached index at once. Checking it against the disk waits until start-up is over. */
const FIRST_RESCAN_MS = 1000;

/** Tells the page of every change to the library's records, whoever makes it. */
export function followDisk({ library, emit, window, log }: ShellContext): void {
  library.watch((ids) => emit("library.changed", { ids }));
  library.lorebooks.watch((ids) => emit("lorebooks.changed", { ids }));
  const rescan = (): void =>
    void library
      .rescan()
      .then(() => library.catalogue.prepareSearch())
      .catch((error) => log.error("A rescan failed", error));
  setTimeout(() => {
    if (window().isDestroyed()) return;
    rescan();
    // Network and synced folders do not always report their changes.
    window().on("focus", rescan);
  }, FIRST_RESCAN_MS);
}
