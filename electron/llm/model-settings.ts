/** Which models are chosen. Keys are kept elsewhere: see `key-store.ts`. */
import pLimit from "p-limit";
import { z } from "zod";
import type { ModelSetup } from "../../shared/ipc/models.ts";
import {
  type ModelChoice,
  type ModelUse,
  modelChoice,
  PROVIDERS,
  parseChoice,
  takesImages,
} from "../../shared/llm/providers.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { settingsFile } from "../files/settings.ts";

const savedChoices = z.object({ chat: modelChoice.optional(), drawing: modelChoice.optional() });

const OVERRIDING_VARIABLES = [
  "PERSONA_STUDIO_BASE_URL",
  "PERSONA_STUDIO_CONTEXT",
  "PERSONA_STUDIO_IMAGE_INPUT",
  "PERSONA_STUDIO_TIMEOUT",
];

export async function readSetup(home: string, env: NodeJS.ProcessEnv): Promise<ModelSetup> {
  const saved = await settingsFile(home, "models", savedChoices).read();
  const named = env.PERSONA_STUDIO_MODEL?.trim();
  const base = named ? splitModelName(named) : saved.chat;
  return {
    chat: base && parseChoice({ ...base, ...overridesIn(env) }),
    drawing: saved.drawing,
    chatFromEnvironment: Boolean(named),
    overriding: OVERRIDING_VARIABLES.filter((name) => env[name]?.trim()),
  };
}

export async function requireChoice(
  home: string,
  env: NodeJS.ProcessEnv,
  use: ModelUse,
): Promise<ModelChoice> {
  const choice = (await readSetup(home, env))[use];
  if (choice) return choice;
  throw new StudioError(
    "no-model",
    use === "chat"
      ? "No model is set up. Choose one in Settings, or set PERSONA_STUDIO_MODEL to provider:model."
      : "No image model is set up. Choose one in Settings.",
  );
}

/** The image model of the settings, which two variables outrank. */
export async function commandLineImageModel(home: string, env: NodeJS.ProcessEnv): Promise<ModelChoice> {
  const named = env.PERSONA_STUDIO_IMAGE_MODEL?.trim();
  const baseUrl = env.PERSONA_STUDIO_IMAGE_BASE_URL?.trim();
  const base = named
    ? splitModelName(named, "PERSONA_STUDIO_IMAGE_MODEL")
    : (await readSetup(home, {})).drawing;
  if (!base) {
    throw new StudioError(
      "no-model",
      "No image model is set up. Choose one in Settings, or set PERSONA_STUDIO_IMAGE_MODEL to provider:model.",
    );
  }
  const choice = parseChoice({ ...base, ...(baseUrl && { baseUrl }) });
  const { label, drawing } = PROVIDERS[choice.provider];
  if (!drawing) throw new StudioError("bad-model", `${label} has no model that draws.`);
  return choice;
}

/** For a prompt that someone else will send. With no model chosen, the pictures stay in. */
export async function chatModelTakesImages(home: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const { chat } = await readSetup(home, env);
  return chat ? takesImages(chat) : (overridesIn(env).takesImages ?? true);
}

/** One file holds both choices, so saves take turns. */
const inTurn = pLimit(1);

export async function saveChoice(
  home: string,
  use: ModelUse,
  choice: ModelChoice | undefined,
): Promise<void> {
  const settings = settingsFile(home, "models", savedChoices);
  await inTurn(async () => settings.write({ ...(await settings.read()), [use]: choice }));
}

/** Only the first colon divides: Ollama's names have one of their own. */
function splitModelName(
  named: string,
  variable = "PERSONA_STUDIO_MODEL",
): { provider: string; model: string } {
  const [provider = "", ...model] = named.split(":");
  if (model.length === 0) {
    throw new StudioError(
      "bad-model",
      `${variable} must be provider:model, such as compatible:llava, and is "${named}".`,
    );
  }
  return { provider: provider.trim().toLowerCase(), model: model.join(":") };
}

function overridesIn(env: NodeJS.ProcessEnv): Partial<ModelChoice> {
  const baseUrl = env.PERSONA_STUDIO_BASE_URL?.trim();
  const timeout = env.PERSONA_STUDIO_TIMEOUT?.trim();
  const context = env.PERSONA_STUDIO_CONTEXT?.trim();
  const images = env.PERSONA_STUDIO_IMAGE_INPUT?.trim();
  const answer = images ? z.stringbool().safeParse(images) : undefined;
  if (answer?.error) {
    throw new StudioError("bad-model", `PERSONA_STUDIO_IMAGE_INPUT must be yes or no, and is "${images}".`);
  }
  return {
    ...(baseUrl && { baseUrl }),
    ...(timeout && { timeoutSeconds: Number(timeout) }),
    ...(context && { contextTokens: parseContextSize(context) }),
    ...(answer && { takesImages: answer.data }),
  };
}

/** As people write a context: 8192, 8,192 or 8k. */
function parseContextSize(typed: string): number {
  const [, digits, kilo] = /^(\d+) ?(k)?$/i.exec(typed.replace(/[,_ ](?=\d{3})/g, "")) ?? [];
  if (digits) return Number(digits) * (kilo ? 1024 : 1);
  throw new StudioError(
    "bad-model",
    `PERSONA_STUDIO_CONTEXT must be a number of tokens, such as 8192 or 8k, and is "${typed}".`,
  );
}
