/**
 * The command line of a package: our code, a Node to run it, and a launcher. The app's own executable would not
 * do. With `RunAsNode` off it is a windowed program, to which Windows gives no standard input.
 */
import { cpSync, existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { appRoot, builtPath } from "../../electron/resources.ts";
import { StudioError } from "../../shared/studio-error.ts";

/** The Node that runs this script, if it can be passed on: in one file, and with its licence. */
export function nodeToShip(): { program: string; licence: string } {
  const program = realpathSync(process.execPath);
  const licence = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE"]
    .map((path) => join(dirname(program), path))
    .find((path) => existsSync(path));
  const needsLibraries = Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith("node_shared") && String(value) === "true",
  );
  if (licence && !needsLibraries) return { program, licence };
  throw new StudioError(
    "old-node",
    `The package takes its Node from this one, and ${program} cannot stand alone. Use a build from nodejs.org.`,
  );
}

/** `resources` is the package's folder of that name. sharp, ffmpeg and the samples are shared with the window. */
export function addCommandLine(resources: string, node: string, platform: string): void {
  const unpacked = join(resources, "app.asar.unpacked");
  const filter = (path: string): boolean => path !== builtPath("renderer");
  cpSync(builtPath(""), join(unpacked, "dist"), { recursive: true, filter });
  cpSync(join(appRoot, "package.json"), join(unpacked, "package.json"));
  // Apart from the launcher, whose folder may be put on the PATH.
  cpSync(node, join(resources, "node", platform === "win32" ? "node.exe" : "node"));
  const launcher = platform === "win32" ? "persona-studio.cmd" : "persona-studio";
  cpSync(join(appRoot, "scripts", "packaging", "launchers", launcher), join(resources, "bin", launcher));
}
