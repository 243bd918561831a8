import { StudioError } from "../../../../shared/studio-error.ts";
import { Courier } from "./courier.ts";

/**
 * Writes `worlds/NAME.json` after a backup of the old one, and has open tabs read it again. It fails with the code
 * `waiting` while SillyTavern runs without the extension, where a tab would go on using the old book.
 */
export async function writeWorld(folder: string, name: string, bytes: Uint8Array): Promise<void> {
  if (!name.trim() || /[\\/]/.test(name))
    throw new StudioError("refused", `SillyTavern cannot have a lorebook called “${name}”.`);
  await new Courier(folder).writeFile("books", name, bytes);
}
