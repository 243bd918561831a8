import { safeStem } from "../../../codecs/common/file-names.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { modelCalls } from "../../../shared/ipc/models.ts";
import { writeDurably } from "../../files/durable-files.ts";
import {
  chooseDescription,
  describeBoard,
  listDescriptions,
  readDescription,
} from "../../use-cases/descriptions.ts";
import {
  createDrawing,
  discardDrawing,
  keepDrawing,
  listDrawings,
  readDrawing,
} from "../../use-cases/drawings.ts";
import {
  chooseModel,
  forgetKey,
  keySource,
  listModels,
  modelSetup,
  testModel,
} from "../../use-cases/model-setup.ts";
import { replyInChat } from "../../use-cases/prompt.ts";
import type { ShellContext } from "../context.ts";
import { stopJob, stoppable } from "./jobs.ts";
import { served } from "./served.ts";

export function modelHandlers(context: ShellContext): Handlers<typeof modelCalls> {
  return {
    ...served(context, {
      "models.setup": modelSetup,
      "models.choose": chooseModel,
      "models.keySource": keySource,
      "models.forgetKey": forgetKey,
      "models.list": listModels,
      "models.test": testModel,
      "description.read": readDescription,
      "description.list": listDescriptions,
      "description.choose": chooseDescription,
      "drawing.list": listDrawings,
      "drawing.discard": discardDrawing,
      "drawing.keep": keepDrawing,
    }),
    "models.stop": ({ job }) => stopJob(job),
    "chat.reply": (input) => stoppable(input.job, (signal) => replyInChat(context, input, signal)),
    "description.write": ({ job, id }) =>
      stoppable(job, (signal) => describeBoard(context, { id, again: true }, signal)),
    "drawing.create": (input) => stoppable(input.job, (signal) => createDrawing(context, input, signal)),
    async "drawing.save"({ path, name }) {
      const filters = [{ name: "PNG", extensions: ["png"] }];
      const target = await context.dialogs.saveFile({
        about: "pictures",
        defaultPath: `${safeStem(name)}.png`,
        filters,
      });
      if (target) await writeDurably(target, await readDrawing(context, { path }));
      return Boolean(target);
    },
  };
}
