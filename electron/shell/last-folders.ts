import { z } from "zod";
import { settingsFile } from "../files/settings.ts";

const schema = z.object({ exports: z.string().optional(), sillyTavern: z.string().optional() });
type Folders = z.infer<typeof schema>;

interface LastFolders {
  read(): Promise<Folders>;
  remember(change: Folders): Promise<void>;
}

/** Where the dialogs for exporting and sending start. */
export function lastFolders(home: string): LastFolders {
  const file = settingsFile(home, "transfer", schema);
  return {
    read: () => file.read(),
    async remember(change) {
      // Only a convenience: a settings folder that cannot be written must not fail an export.
      await file.write({ ...(await file.read()), ...change }).catch(() => undefined);
    },
  };
}
