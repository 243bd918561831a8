import { z } from "zod";
import { modelCalls } from "../../shared/ipc/models.ts";
import { type ModelUse, serverChoice } from "../../shared/llm/providers.ts";
import { checkEndpoint } from "../llm/check-endpoint.ts";
import { type Endpoint, endpointFor } from "../llm/endpoint.ts";
import { readSetup, requireChoice, saveChoice } from "../llm/model-settings.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

type WithKeys = Required<Studio>;

export async function chosenEndpoint({ home, env, keys }: Studio, use: ModelUse): Promise<Endpoint> {
  const choice = await requireChoice(home, env, use);
  return endpointFor(choice, env, await keys?.get(choice));
}

export const modelSetup = defineUseCase(z.void(), ({ home, env }) => readSetup(home, env));

export const chooseModel = defineUseCase(
  modelCalls["models.choose"].input,
  async ({ home, keys }: WithKeys, { use, choice, key }) => {
    if (choice && key?.trim()) await keys.set(choice, key.trim());
    await saveChoice(home, use, choice);
  },
);

export const keySource = defineUseCase(serverChoice, ({ keys, env }: WithKeys, server) =>
  keys.sourceOf(server, env),
);

export const forgetKey = defineUseCase(serverChoice, ({ keys }: WithKeys, server) => keys.forget(server));

export const testModel = defineUseCase(z.void(), async (studio) =>
  checkEndpoint(await chosenEndpoint(studio, "chat")),
);
