/** The Vite builds. Node code lands flat in `dist/`, which `electron/resources.ts` relies on. */
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import react from "@vitejs/plugin-react";
import type { InlineConfig } from "vite";
import { appRoot } from "../electron/resources.ts";
import { noteBundledPackages } from "./packaging/bundled-licences.ts";

const dist = join(appRoot, "dist");
const common = {
  configFile: false,
  logLevel: "warn",
  publicDir: false,
  root: appRoot,
  plugins: [noteBundledPackages()],
} satisfies InlineConfig;

function workerEntries(): Record<string, string> {
  const paths = readdirSync(join(appRoot, "electron"), { recursive: true, encoding: "utf8" });
  const workers = paths.filter((path) => path.endsWith("worker.ts"));
  const nameOf = (path: string): string => basename(path.replace(/[\\/]worker\.ts$/, "-worker.ts"), ".ts");
  return Object.fromEntries(workers.map((path) => [nameOf(path), join("electron", path)]));
}

const node: InlineConfig = {
  ...common,
  ssr: { noExternal: true, external: ["electron", "sharp"] },
  build: {
    ssr: true,
    target: "node20",
    outDir: dist,
    emptyOutDir: false,
    rolldownOptions: {
      input: { main: "electron/main.ts", cli: "electron/cli/main.ts", ...workerEntries() },
      output: {
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
        // Each file costs a start about half a millisecond, and each helper would get one.
        codeSplitting: { groups: [{ name: "es-toolkit", test: /node_modules[\\/]es-toolkit[\\/]/ }] },
      },
    },
  },
};

// A sandboxed preload cannot import, so it is one CommonJS file.
const preload: InlineConfig = {
  ...common,
  ssr: { noExternal: true, external: ["electron"] },
  build: {
    ssr: "electron/preload.ts",
    outDir: dist,
    emptyOutDir: false,
    rolldownOptions: { output: { format: "cjs", entryFileNames: "preload.cjs" } },
  },
};

const renderer: InlineConfig = {
  ...common,
  root: join(appRoot, "renderer"),
  plugins: [react(), noteBundledPackages()],
  worker: { format: "es", plugins: () => [noteBundledPackages()] },
  build: {
    target: "chrome146",
    outDir: join(dist, "renderer"),
    emptyOutDir: true,
    // The content policy allows no inlined fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // The tokenizer's table is that large, and loads in a worker.
    chunkSizeWarningLimit: 3000,
  },
};

/** One module, which the studio copies into SillyTavern with the files of `public/`. */
const extension: InlineConfig = {
  ...common,
  publicDir: "sillytavern-extension/public",
  build: {
    target: "es2022",
    outDir: join(dist, "sillytavern-extension"),
    emptyOutDir: true,
    lib: { entry: "sillytavern-extension/main.ts", formats: ["es"], fileName: () => "index.js" },
    // Whoever installs it can read it.
    minify: false,
    reportCompressedSize: false,
  },
};

export const bundles = { node, preload, renderer, extension };
