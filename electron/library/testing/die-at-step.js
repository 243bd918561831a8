/** Preloaded into a real process: kills it just before its DIE_AT_STEP-th rename or removal. */
import files from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

let stepsLeft = Number(process.env.DIE_AT_STEP);
for (const name of ["rename", "rm"]) {
  const real = files[name];
  files[name] = (...args) => {
    if (--stepsLeft === 0) process.kill(process.pid, "SIGKILL");
    return real(...args);
  };
}
syncBuiltinESMExports();
