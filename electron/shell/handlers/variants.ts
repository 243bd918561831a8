import type { Handlers } from "../../../shared/ipc/index.ts";
import type { variantCalls } from "../../../shared/ipc/variants.ts";
import { listSharedBlocks } from "../../use-cases/blocks.ts";
import { combineAsVariants, splitVariant } from "../../use-cases/variants.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

export function variantHandlers(context: ShellContext): Handlers<typeof variantCalls> {
  return served(context, {
    "blocks.shared": listSharedBlocks,
    "variants.combine": combineAsVariants,
    "variants.split": splitVariant,
  });
}
