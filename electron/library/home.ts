import { resolve } from "node:path";
import envPaths from "env-paths";

/** The library's folder, the same for the window and the command line. */
export function studioHome(): string {
  return resolve(process.env.PERSONA_STUDIO_HOME || envPaths("persona-studio", { suffix: "" }).data);
}
