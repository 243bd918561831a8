import { throttle } from "es-toolkit";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import { ImportJobs } from "../../import/import-jobs.ts";
import { builtPath } from "../../resources.ts";
import { addSamples } from "../../use-cases/add-samples.ts";
import type { ShellContext } from "../context.ts";

type All = Handlers<typeof transferCalls>;

const PROGRESS_EVERY_MS = 80;

export function importHandlers({
  library,
  dialogs,
  grants,
  emit,
  onQuit,
}: ShellContext): Pick<All, keyof All & `import.${string}`> {
  const jobs = new ImportJobs(library, builtPath("scan-worker.js"));
  onQuit(() => jobs.cancel());
  return {
    "import.pick": async ({ kind }) => {
      const paths =
        kind === "files"
          ? await dialogs.openFiles({ title: "Import personas" })
          : [await dialogs.openFolder({ title: "Import a folder" })];
      return paths.flatMap((path) => (path ? grants.add(path) : []));
    },
    "import.run": ({ job, tokens }) => {
      const progress = { job, files: 0, personas: 0, name: "" };
      const announce = throttle(() => emit("import.progress", progress), PROGRESS_EVERY_MS);
      return jobs
        .run(
          job,
          tokens.map((token) => grants.pathOf(token)),
          ({ name, personas }) => {
            Object.assign(progress, {
              name,
              files: progress.files + 1,
              personas: progress.personas + personas.length,
            });
            announce();
          },
        )
        .finally(announce.cancel);
    },
    "import.choose": ({ job, choice, personas }) => jobs.choose(job, choice, personas),
    "import.cancel": ({ job }) => void jobs.cancel(job),
    "import.look": ({ job, path, key }) => jobs.look(job, path, key),
    "import.portrait": ({ job, path }) => jobs.storePicture(job, path),
    "import.samples": () => addSamples(library),
  };
}
