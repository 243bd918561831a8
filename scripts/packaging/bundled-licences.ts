import { writeFileSync } from "node:fs";
import type { Plugin } from "vite";
import { builtPath } from "../../electron/resources.ts";
import { packageLicence } from "./package-licence.ts";

const folders = new Set<string>();

/** Notes each package that gives code or a font to a bundle. Vite's own list leaves out workers. */
export function noteBundledPackages(): Plugin {
  return {
    name: "note-bundled-packages",
    generateBundle(_options, bundle) {
      const ids = Object.values(bundle).flatMap((file) =>
        file.type === "chunk" ? file.moduleIds : file.originalFileNames,
      );
      for (const id of ids) {
        const name = id
          .replaceAll("\\", "/")
          .match(/node_modules\/.*(?<=node_modules\/)(@[^/]+\/)?[^/]+/)?.[0];
        if (name) folders.add(builtPath(`../${name}`));
      }
    },
  };
}

export function writeBundledLicences(): void {
  writeFileSync(builtPath("licences.md"), `${[...folders].sort().map(packageLicence).join("\n\n")}\n`);
}
