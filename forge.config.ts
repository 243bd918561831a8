/** Forge packs, fuses and signs the app. Run it through `npm run package`, which prepares `out/inputs/`. */
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { FuseV1Options, FuseVersion } from "@electron/fuses";
import { FusesPlugin } from "@electron-forge/plugin-fuses";
import type { ForgeConfig } from "@electron-forge/shared-types";
import { addCommandLine } from "./scripts/packaging/command-line.ts";
import { isShipped } from "./scripts/packaging/contents.ts";
import { INPUTS } from "./scripts/packaging/places.ts";

const config: ForgeConfig = {
  packagerConfig: {
    executableName: process.platform === "linux" ? "persona-studio" : "Persona Studio",
    appBundleId: "app.persona-studio",
    appCategoryType: "public.app-category.productivity",
    appCopyright: "Persona Studio contributors",
    win32metadata: { CompanyName: "Persona Studio contributors" },
    icon: join(INPUTS.icons, "icon"),
    extraResource: [INPUTS.notices],
    // Native code, ffmpeg and the sample clip that it reads must all be real files.
    asar: { unpackDir: "{node_modules,assets}" },
    ignore: (path) => !isShipped(path),
    prune: false,
    ...(existsSync(INPUTS.runtime) && { electronZipDir: INPUTS.runtime }),
    // Offers the studio under "Open With" and as a Dock drop target, without claiming any type.
    extendInfo: {
      CFBundleDocumentTypes: [
        {
          CFBundleTypeName: "Persona file",
          CFBundleTypeRole: "Viewer",
          LSHandlerRank: "Alternate",
          LSItemContentTypes: ["public.data", "public.folder"],
        },
      ],
    },
  },
  // sharp is prebuilt against Node-API.
  rebuildConfig: { onlyModules: [] },
  hooks: {
    postPackage: async (_config, { outputPaths, platform }) => {
      for (const path of outputPaths) {
        // The folder starts life as a temporary one, which only its owner may enter.
        chmodSync(path, 0o755);
        const bundle = platform === "darwin" && join(path, "Persona Studio.app");
        addCommandLine(
          bundle ? join(bundle, "Contents", "Resources") : join(path, "resources"),
          INPUTS.node,
          platform,
        );
        // Last: macOS calls an app "damaged" when anything in it has changed since it was signed.
        if (bundle) execFileSync("codesign", ["--force", "--deep", "--sign", "-", bundle]);
      }
    },
  },
  makers: [
    {
      name: "@electron-forge/maker-deb",
      config: {
        options: {
          bin: "resources/bin/persona-studio",
          desktopTemplate: "scripts/packaging/desktop-entry.ejs",
          genericName: "Persona editor",
          maintainer: "Persona Studio contributors",
          section: "editors",
          categories: ["Office"],
          // Offers the studio under "Open With".
          mimeType: ["application/json", "application/zip", "image/png"],
          depends: ["libasound2t64 | libasound2"],
          icon: { "256x256": "assets/icons/icon.png", scalable: "assets/icons/icon.svg" },
          // The default, xz, takes minutes.
          compression: "zstd",
        },
      },
    },
  ],
  plugins: [
    new FusesPlugin({
      version: FuseVersion.V1,
      [FuseV1Options.RunAsNode]: false,
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: false,
      [FuseV1Options.EnableNodeCliInspectArguments]: false,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
      [FuseV1Options.OnlyLoadAppFromAsar]: true,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: true,
    }),
  ],
};

export default config;
