import { expect, it } from "vitest";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { endpointFor } from "./endpoint.ts";
import { readSetup, requireChoice, saveChoice } from "./model-settings.ts";

const ADDRESS = "http://127.0.0.1:1/v1";
const saved = { provider: "openai", model: "saved" } as const;

it("has no model until one is chosen", async () => {
  await expect(requireChoice(scratchFolder(), {}, "chat")).rejects.toThrow("No model is set up");
});

it("lets variables outrank the settings", async () => {
  const home = scratchFolder();
  await saveChoice(home, "chat", saved);
  await saveChoice(home, "drawing", saved);
  expect(await readSetup(home, { PERSONA_STUDIO_MODEL: "" })).toEqual({
    chat: saved,
    drawing: saved,
    chatFromEnvironment: false,
    overriding: [],
  });
  const env = {
    PERSONA_STUDIO_MODEL: " Compatible:llava:13b\r",
    PERSONA_STUDIO_BASE_URL: ADDRESS,
    PERSONA_STUDIO_IMAGE_INPUT: "No",
    PERSONA_STUDIO_TIMEOUT: "5",
  };
  expect(await readSetup(home, env)).toEqual({
    chat: {
      provider: "compatible",
      model: "llava:13b",
      baseUrl: ADDRESS,
      takesImages: false,
      timeoutSeconds: 5,
    },
    drawing: saved,
    chatFromEnvironment: true,
    overriding: ["PERSONA_STUDIO_BASE_URL", "PERSONA_STUDIO_IMAGE_INPUT", "PERSONA_STUDIO_TIMEOUT"],
  });
});

it("leaves the choice of model to the window when variables name none", async () => {
  expect(await readSetup(scratchFolder(), { PERSONA_STUDIO_TIMEOUT: "300" })).toEqual({
    chatFromEnvironment: false,
    overriding: ["PERSONA_STUDIO_TIMEOUT"],
  });
});

it.each([
  [{ PERSONA_STUDIO_MODEL: "llava" }, "provider:model"],
  [{ PERSONA_STUDIO_MODEL: "llava:13b" }, "one of openai"],
  [{ PERSONA_STUDIO_MODEL: "openai:" }, "Name a model"],
  [{ PERSONA_STUDIO_MODEL: "compatible:m" }, "needs its address"],
  [{ PERSONA_STUDIO_MODEL: "compatible:m", PERSONA_STUDIO_BASE_URL: "localhost:11434" }, "whole URL"],
  [
    { PERSONA_STUDIO_MODEL: "compatible:m", PERSONA_STUDIO_BASE_URL: "http://me:pw@127.0.0.1:1" },
    "or password",
  ],
  [{ PERSONA_STUDIO_MODEL: "openai:m", PERSONA_STUDIO_TIMEOUT: "soon" }, "number of seconds"],
  [{ PERSONA_STUDIO_MODEL: "openai:m", PERSONA_STUDIO_CONTEXT: "big" }, "number of tokens"],
  [{ PERSONA_STUDIO_MODEL: "openai:m", PERSONA_STUDIO_CONTEXT: "8" }, "at least 256"],
  [{ PERSONA_STUDIO_MODEL: "openai:m", PERSONA_STUDIO_IMAGE_INPUT: "maybe" }, "yes or no"],
])("names the fault in %j", async (env, cause) => {
  await expect(readSetup(scratchFolder(), env)).rejects.toThrow(cause);
});

it.each(["8192", " 8,192\r", "8K"])("reads %j as a context size", async (PERSONA_STUDIO_CONTEXT) => {
  const { chat } = await readSetup(scratchFolder(), {
    PERSONA_STUDIO_MODEL: "openai:m",
    PERSONA_STUDIO_CONTEXT,
  });
  expect(chat.contextTokens).toBe(8192);
});

it("takes a saved key, else the provider's own variable, and never another's", () => {
  const env = { OPENAI_API_KEY: " from-env\r\n" };
  expect(endpointFor(saved, env, "typed").key).toBe("typed");
  expect(endpointFor(saved, env).key).toBe("from-env");
  expect(endpointFor({ provider: "compatible", model: "m", baseUrl: ADDRESS }, env).key).toBeUndefined();
  expect(() => endpointFor({ provider: "xai", model: "m" }, env)).toThrow("XAI_API_KEY");
  expect(() => endpointFor(saved, env, "sk-…abcd")).toThrow("special character");
});

it("keeps both of two choices that are saved at once", async () => {
  const home = scratchFolder();
  await Promise.all([saveChoice(home, "chat", saved), saveChoice(home, "drawing", saved)]);
  expect(await readSetup(home, {})).toMatchObject({ chat: saved, drawing: saved });
});
