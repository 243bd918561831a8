import {
  copyFileSync,
  createWriteStream,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import electronPackage from "electron/package.json" with { type: "json" };
import { BICUBIC, createICNS, createICO } from "png2icons";
import sharp from "sharp";
import { ZipFile } from "yazl";
import type { ElectronRuntime } from "../../electron/cli/window/electron-runtime.ts";
import { appRoot, assetPath, builtPath } from "../../electron/resources.ts";
import { nodeToShip } from "./command-line.ts";
import { sharpPackages } from "./contents.ts";
import { packageLicence } from "./package-licence.ts";
import { INPUTS } from "./places.ts";

async function writeIcons(): Promise<void> {
  const png = await sharp(assetPath("icons", "icon.svg")).png().toBuffer();
  const ico = createICO(png, BICUBIC, 0, false, true);
  const icns = createICNS(png, BICUBIC, 0);
  if (!ico || !icns) throw new Error("The icon could not be converted.");
  mkdirSync(INPUTS.icons, { recursive: true });
  for (const [extension, bytes] of Object.entries({ png, ico, icns })) {
    writeFileSync(join(INPUTS.icons, `icon.${extension}`), bytes);
  }
}

function writeNotices(): void {
  const ours = (name: string): string => readFileSync(join(import.meta.dirname, "licences", name), "utf8");
  const sections = [
    ours("native.md"),
    `## Node.js ${process.versions.node}\n\n~~~text\n${readFileSync(nodeToShip().licence, "utf8")}~~~`,
    ...sharpPackages.map((name) => packageLicence(join(appRoot, "node_modules", name))),
    readFileSync(builtPath("licences.md"), "utf8"),
    ...["GPL-2.0", "LGPL-3.0", "GPL-3.0"].map((name) => `## ${name}\n\n~~~text\n${ours(`${name}.txt`)}~~~`),
  ];
  writeFileSync(INPUTS.notices, sections.join("\n\n"));
}

/** Forge takes a runtime only as a zip, named after the version that `package.json` asks for. */
async function zipRuntime({ folder }: ElectronRuntime): Promise<void> {
  const zip = new ZipFile();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (statSync(join(folder, name)).isFile()) zip.addFile(join(folder, name), name, { compress: false });
  }
  zip.end();
  mkdirSync(INPUTS.runtime);
  const name = `electron-v${electronPackage.version}-${process.platform}-${process.arch}.zip`;
  await pipeline(zip.outputStream, createWriteStream(join(INPUTS.runtime, name)));
}

export async function prepareInputs(runtime: ElectronRuntime): Promise<void> {
  rmSync(dirname(INPUTS.notices), { recursive: true, force: true });
  await writeIcons();
  writeNotices();
  copyFileSync(nodeToShip().program, INPUTS.node);
  if (runtime.source !== "official" && process.platform === "linux") {
    console.error("This is not the official Electron download: the package is for testing, not for release.");
    await zipRuntime(runtime);
  }
}
