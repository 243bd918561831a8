/** An installer's command line is a copy of `dist/` in `app.asar.unpacked`, run by the Node that comes with it. */
import { basename, join } from "node:path";
import { appRoot } from "../../resources.ts";

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "MacOS/Persona Studio",
  win32: "Persona Studio.exe",
};

/** The program that has the window, when this command line came with an installer. */
export const installedApp: string | undefined =
  basename(appRoot) === "app.asar.unpacked"
    ? join(appRoot, "..", "..", EXECUTABLES[process.platform] ?? "persona-studio")
    : undefined;
