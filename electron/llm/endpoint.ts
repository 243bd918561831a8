import { baseUrlOf, type ModelChoice, PROVIDERS, type ServerChoice } from "../../shared/llm/providers.ts";
import { StudioError } from "../../shared/studio-error.ts";

/** A model together with its key. It never leaves the Node side. */
export interface Endpoint extends ModelChoice {
  key?: string;
  /** The door's own way to the network, in place of Node's. */
  fetch?: typeof fetch;
}

export function keyVariableSet({ provider }: ServerChoice, env: NodeJS.ProcessEnv): string | undefined {
  return PROVIDERS[provider].keyVariables.find((name) => env[name]?.trim());
}

export function keyAdvice({ provider }: ServerChoice): string {
  return `Set ${PROVIDERS[provider].keyVariables[0]}, or for the window add a key in Settings.`;
}

export function endpointFor(choice: ModelChoice, env: NodeJS.ProcessEnv, savedKey?: string): Endpoint {
  const { label, keyOptional } = PROVIDERS[choice.provider];
  const variable = keyVariableSet(choice, env);
  const key = savedKey ?? (variable && env[variable]?.trim());
  if (!key && !keyOptional) {
    throw new StudioError("no-key", `There is no API key for ${label}. ${keyAdvice(choice)}`);
  }
  // Left to `fetch`, this would fail with a message that quotes the header.
  if (key && !/^[ -~]+$/.test(key)) {
    throw new StudioError(
      "no-key",
      `The API key for ${label} holds a line break or a special character. Copy it again.`,
    );
  }
  return { ...choice, key };
}

/** Who a message speaks of: the provider, or the server when it is one of the user's own choosing. */
export function serverName(choice: ModelChoice): string {
  return choice.provider === "compatible"
    ? `The server at ${new URL(baseUrlOf(choice)).host}`
    : PROVIDERS[choice.provider].label;
}
