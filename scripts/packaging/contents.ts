/** What goes into the package. All other code is already bundled into `dist/`. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { appRoot } from "../../electron/resources.ts";

const system = `${process.platform}-${process.arch}`;

// Native sharp's GLib clashes with Electron's on Linux. On Windows libvips is inside sharp's own package.
const SHARP_BUILDS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ["@img/sharp-wasm32"],
  darwin: [`@img/sharp-${system}`, `@img/sharp-libvips-${system}`],
  win32: [`@img/sharp-${system}`],
};

function ffmpegPackage(): string {
  const name = readdirSync(join(appRoot, "node_modules", "@remotion")).find((name) => name.includes(system));
  if (!name) throw new Error(`There is no bundled ffmpeg for ${system}.`);
  return `@remotion/${name}`;
}

function withDependencies(name: string): string[] {
  const manifest = JSON.parse(readFileSync(join(appRoot, "node_modules", name, "package.json"), "utf8"));
  return [name, ...Object.keys(manifest.dependencies ?? {}).flatMap(withDependencies)];
}

export const sharpPackages = ["sharp", ...(SHARP_BUILDS[process.platform] ?? [])].flatMap(withDependencies);

const SHIPPED = [
  ...["/package.json", "/LICENSE", "/dist", "/assets/icons", "/assets/samples"],
  ...[...sharpPackages, ffmpegPackage()].map((name) => `/node_modules/${name}`),
];

// The `remotion` program beside ffmpeg has a licence of its own, which does not let us pass it on.
const LEFT_OUT = /\/remotion(\.exe)?$|^\/node_modules\/sharp\/(src|lib|install)$|\.d\.[cm]?ts$/;

/** `path` starts at the project's root, with a slash. A folder is shipped if anything in it is. */
export function isShipped(path: string): boolean {
  const isRelated = (shipped: string): boolean =>
    `${path}/`.startsWith(`${shipped}/`) || shipped.startsWith(`${path}/`);
  return SHIPPED.some(isRelated) && !LEFT_OUT.test(path);
}
