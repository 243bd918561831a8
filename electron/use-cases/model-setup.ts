import { z } from "zod";
import { type ModelTest, modelCalls } from "../../shared/ipc/models.ts";
import { type ModelUse, parseChoice, serverChoice } from "../../shared/llm/providers.ts";
import { checkEndpoint } from "../llm/check-endpoint.ts";
import { contextSizeOf } from "../llm/context-size.ts";
import { type Endpoint, endpointFor } from "../llm/endpoint.ts";
import { readSetup, requireChoice, saveChoice } from "../llm/model-settings.ts";
import { modelNames } from "../llm/server/model-list.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

type WithKeys = Studio & Required<Pick<Studio, "keys">>;

export async function chosenEndpoint({ home, env, keys, fetch }: Studio, use: ModelUse): Promise<Endpoint> {
  const choice = await requireChoice(home, env, use);
  return { ...endpointFor(choice, env, await keys?.get(choice)), fetch };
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

export const testModel = defineUseCase(z.void(), async (studio): Promise<ModelTest> => {
  const endpoint = await chosenEndpoint(studio, "chat");
  return { images: await checkEndpoint(endpoint), contextTokens: await contextSizeOf(endpoint) };
});

export const listModels = defineUseCase(
  modelCalls["models.list"].input,
  async ({ env, keys, fetch }, { use, server, key }) => {
    // The list is asked for before there is a model to name.
    const choice = parseChoice({ ...server, model: "any" });
    return modelNames({ ...endpointFor(choice, env, key?.trim() || (await keys?.get(choice))), fetch }, use);
  },
);
