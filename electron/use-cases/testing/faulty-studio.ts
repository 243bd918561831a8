/** A real process that runs use cases on request, and dies or fails at the step of writing that it is told to. */
import files from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { messageOf } from "../../../shared/studio-error.ts";
import { openStudio } from "../open-studio.ts";
import * as personas from "../personas.ts";

/** Loaded on need, as in the app, which keeps a start cheap. */
const ELSEWHERE = {
  importFiles: () => import("../import.ts"),
  mergeTwo: () => import("../links.ts"),
  backUpLibrary: () => import("../backup.ts"),
  restoreLibrary: () => import("../backup.ts"),
};

let [steps, fault] = [0, undefined];

function strike(name) {
  if (fault.kind === "kill") process.kill(process.pid, "SIGKILL");
  const code = fault.kind === "full" ? "ENOSPC" : "EIO";
  throw Object.assign(new Error(code), { code, syscall: name });
}

for (const name of ["open", "writeFile", "rename", "rm", "mkdir", "utimes"]) {
  const real = files[name];
  files[name] = async (...args) => {
    steps++;
    // A full disk stays full, but still lets files go.
    const isStruck = fault?.kind === "full" ? steps >= fault.step && name !== "rm" : steps === fault?.step;
    if (!isStruck) return real(...args);
    if (name === "writeFile" && args[1].length) await real(args[0], args[1].slice(0, args[1].length >> 1));
    return strike(name);
  };
}
syncBuiltinESMExports();

const studio = openStudio(process.argv[2]);
process.on("message", async (request) => {
  const [opened, useCases] = [await studio, (await ELSEWHERE[request.name]?.()) ?? personas];
  [steps, fault] = [0, request.fault];
  const outcome = await useCases[request.name](opened, request.input).then(
    (result) => ({ result }),
    (error) => ({ error: messageOf(error) }),
  );
  fault = undefined;
  process.send({ ...outcome, steps });
});
