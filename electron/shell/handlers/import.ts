import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import { addSamples } from "../../use-cases/add-samples.ts";
import {
  cancelImport,
  chooseInImport,
  lookIntoImport,
  portraitFromImport,
  startImport,
} from "../../use-cases/import.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

type All = Handlers<typeof transferCalls>;

export function importHandlers(context: ShellContext): Pick<All, keyof All & `import.${string}`> {
  const { dialogs, grants } = context;
  return {
    ...served(context, {
      "import.choose": chooseInImport,
      "import.cancel": cancelImport,
      "import.look": lookIntoImport,
      "import.portrait": portraitFromImport,
      "import.samples": addSamples,
    }),
    "import.pick": async ({ kind }) => {
      const paths =
        kind === "files"
          ? await dialogs.openFiles({ about: "imports", title: "Import personas" })
          : [await dialogs.openFolder({ about: "imports", title: "Import a folder" })];
      return paths.flatMap((path) => (path ? grants.add(path) : []));
    },
    "import.run": ({ job, tokens, only }) =>
      startImport(context, { job, only, paths: tokens.map((token) => grants.pathOf(token)) }),
  };
}
