import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { Descriptions } from "./descriptions.ts";
import { startMockProvider } from "./testing/mock-provider.ts";
import { CLIP, FACE } from "./testing/request-input.ts";

it("describes a board from as many pictures of each role as fit, and says so", async () => {
  const mock = await startMockProvider();
  onTestFinished(mock.close);
  mock.answer = { text: "Appearance: A straw hat. Vibe: Drowsy." };
  const pictures = [FACE, FACE, FACE, CLIP, CLIP, CLIP].map((picture) => ({ ...picture }));
  const endpoint = { provider: "compatible" as const, model: "m", baseUrl: mock.baseUrl };
  const within = (contextTokens) =>
    new Descriptions(scratchFolder()).describe(pictures, { ...endpoint, contextTokens });

  expect((await within(5000)).description.picturesLeftOut).toBe(3);
  expect(mock.last.raw.toString().match(/(?<=data:image\/)\w+/g)).toEqual(["png", "png", "jpeg"]);
  expect((await within(32_000)).description).not.toHaveProperty("picturesLeftOut");
  expect((await within(2048)).error).toContain("too short for the board's pictures");
  expect(mock.requests).toHaveLength(2);
});
