/** `package.ts` makes the app's folder. `package.ts make [TARGET]...` also makes installers of it. */
import { join } from "node:path";
import { forgeNode } from "./packaging/forge-node.ts";
import { prepareInputs } from "./packaging/inputs.ts";
import { OUT, PACKAGE } from "./packaging/places.ts";
import { buildAll, run, setUp } from "./set-up.ts";
import { NEEDS } from "./system-packages.ts";

const [step = "package", ...asked] = process.argv.slice(2);
const isLinux = process.platform === "linux";
const runtime = setUp(step === "make" ? NEEDS.installers : {});
const node = forgeNode();

/** With no targets, those of `electron-builder.yml`. */
function wrap(targets: string[]): void {
  const app = process.platform === "darwin" ? join(PACKAGE, "Persona Studio.app") : PACKAGE;
  const system = isLinux ? "--linux" : process.platform === "darwin" ? "--mac" : "--win";
  const args = [
    "node_modules/electron-builder/cli.js",
    "--prepackaged",
    app,
    "--publish=never",
    system,
    ...targets,
  ];
  const settings = {
    // Otherwise it fetches a 7-Zip of its own from GitHub.
    ...(isLinux && { ELECTRON_BUILDER_7ZIP_PATH: "/usr/bin/7za" }),
    // The default, 9, takes many minutes.
    ELECTRON_BUILDER_COMPRESSION_LEVEL: "3",
  };
  run(node, args, { ...settings, ...process.env });
}

await buildAll();
await prepareInputs(runtime);
const wantsDeb = step === "make" && isLinux && (asked.length === 0 || asked.includes("deb"));
run(node, ["node_modules/@electron-forge/cli/dist/electron-forge.js", wantsDeb ? "make" : "package"]);
console.error(`The app is in ${PACKAGE}`);

if (step === "make") {
  const targets = asked.filter((target) => target !== "deb");
  // AppImage's tools come from GitHub, which is out of reach where Electron had to come from conda-forge.
  if (asked.length === 0) wrap(runtime.source === "conda-forge" ? ["tar.gz"] : []);
  else if (targets.length > 0) wrap(targets);
  console.error(`The installers are in ${join(OUT, "make")}`);
}
