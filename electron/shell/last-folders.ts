import { z } from "zod";
import { settingsFile } from "../files/settings.ts";

/** Dialogs that are about the same thing share a folder. */
const TOPICS = ["imports", "exports", "pictures", "backups", "apps"] as const;
export type DialogTopic = (typeof TOPICS)[number];

const schema = z.partialRecord(z.enum([...TOPICS, "sillyTavern"]), z.string());
type Folders = z.infer<typeof schema>;

interface LastFolders {
  read(): Promise<Folders>;
  remember(change: Folders): Promise<void>;
}

/** Where the file dialogs start, and the SillyTavern that was last sent to. */
export function lastFolders(home: string): LastFolders {
  const file = settingsFile(home, "transfer", schema);
  return {
    read: () => file.read(),
    async remember(change) {
      // Only a convenience: a settings folder that cannot be written must not fail the work.
      await file.write({ ...(await file.read()), ...change }).catch(() => undefined);
    },
  };
}
