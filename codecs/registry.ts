import { sortBy } from "es-toolkit";
import { StudioError } from "../shared/studio-error.ts";
import type { Account, Codec, Platform, Target } from "./codec.ts";
import type { LorebookTarget } from "./common/lorebook-dialect.ts";
import { backyard } from "./platforms/backyard/index.ts";
import { character } from "./platforms/character/index.ts";
import { hoplight } from "./platforms/hoplight/index.ts";
import { lettuce } from "./platforms/lettuce/index.ts";
import { lumiverse } from "./platforms/lumiverse/index.ts";
import { marinara } from "./platforms/marinara/index.ts";
import { risu } from "./platforms/risu/index.ts";
import { rolecall } from "./platforms/rolecall/index.ts";
import { roleout } from "./platforms/roleout/index.ts";
import { sillytavern } from "./platforms/sillytavern/index.ts";
import { studio } from "./platforms/studio/index.ts";
import { textgen } from "./platforms/textgen/index.ts";

export const PLATFORMS: readonly Platform[] = [
  studio,
  rolecall,
  sillytavern,
  lumiverse,
  marinara,
  risu,
  lettuce,
  textgen,
  roleout,
  hoplight,
  character,
  backyard,
];

export const CODECS: readonly Codec[] = PLATFORMS.flatMap(({ codecs }) => codecs);
export const ACCOUNTS: readonly Account[] = PLATFORMS.flatMap(({ accounts = [] }) => accounts);
export const OWN_EXTENSIONS: readonly string[] = PLATFORMS.flatMap(({ extensions = [] }) => extensions);
export const TARGETS: readonly Target[] = PLATFORMS.flatMap(({ targets = [] }) => targets);

/** The target that gives the source file back. It belongs to no platform. */
export const ORIGINAL = "original";
export const TARGET_IDS: readonly string[] = [...TARGETS.map(({ id }) => id), ORIGINAL];

export function unknownTarget(id: string): StudioError {
  return new StudioError(
    "unknown-target",
    `There is no target “${id}”. The targets are ${TARGET_IDS.join(", ")}.`,
  );
}

export function targetFor(id: string): Target {
  const target = TARGETS.find((known) => known.id === id);
  if (target) return target;
  throw unknownTarget(id);
}

export function platformOf(part: Codec | Target): Platform {
  return PLATFORMS.find(({ codecs, targets = [] }) => [...codecs, ...targets].includes(part)) as Platform;
}

const dialects = PLATFORMS.flatMap(({ lorebookDialects = [] }) => lorebookDialects);
/** In the order in which they are tried. */
export const DIALECTS = sortBy(dialects, [({ isFallback }) => Number(isFallback ?? false)]);

export function lorebookTargetOf(platform: string): LorebookTarget | undefined {
  return PLATFORMS.find(({ id }) => id === platform)?.lorebookTarget;
}

export function isStockPicture(bytes: Uint8Array): boolean {
  return PLATFORMS.some((platform) => platform.isStockPicture?.(bytes));
}
