import type { Handlers } from "../../../shared/ipc/index.ts";
import type { linkCalls } from "../../../shared/ipc/links.ts";
import {
  listCopies,
  listDuplicates,
  mergeTwo,
  pathOfCopy,
  previewMerge,
  unlinkCopy,
} from "../../use-cases/links.ts";
import { beginStep, endStep, takeStep } from "../../use-cases/undo.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

export function linkHandlers(context: ShellContext): Handlers<typeof linkCalls> {
  return {
    ...served(context, {
      "links.list": listCopies,
      "links.unlink": unlinkCopy,
      "duplicates.find": listDuplicates,
      "merge.look": previewMerge,
      "merge.apply": mergeTwo,
      "undo.begin": beginStep,
      "undo.end": endStep,
      "undo.take": takeStep,
    }),
    "links.grant": async (request) => context.grants.add(await pathOfCopy(context, request)),
  };
}
