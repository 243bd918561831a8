import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../../../e2e/support/cli.ts";
import { addOne, filesHolding, scratchLibrary } from "../../library/testing/scratch-library.ts";
import { startMockProvider } from "../../llm/testing/mock-provider.ts";
import { boardFolder } from "../../llm/testing/sample-board.ts";
import { builtPath } from "../../resources.ts";

const KEY = "sk-from-the-environment";

async function scene() {
  const library = await scratchLibrary();
  const mock = await startMockProvider();
  onTestFinished(mock.close);
  const id = await addOne(library, {
    body: { name: "Wren", brief: "BRIEF", content: "{{user}} brings {{char}} honey." },
    imagesDir: await boardFolder("appearance/face.png", "mood.jpg"),
  });
  const env = {
    PERSONA_STUDIO_MODEL: "compatible:llava:13b",
    PERSONA_STUDIO_BASE_URL: mock.baseUrl,
    PERSONA_STUDIO_API_KEY: KEY,
  };
  const run = (args, changes = {}) => runCli(library.home, args, { ...env, ...changes });
  return { home: library.home, mock, id, run };
}

test("a failed description is not cached; a good one is, and reaches the text prompt", async () => {
  const { home, mock, id, run } = await scene();
  mock.answer = { status: 401, text: `No such key: ${KEY}` };
  const refused = await run(["images", "describe", id, "--json"]);
  expect(refused.code).toBe(1);
  expect(JSON.parse(refused.stdout)).toMatchObject({
    description: null,
    descriptionError: expect.stringContaining("refused the API key"),
  });
  expect(refused.stdout + refused.stderr).not.toContain(KEY);

  mock.answer = { text: "Appearance: Freckles.\nVibe: Drowsy summer." };
  const described = await run(["images", "describe", id]);
  expect(described).toMatchObject({ code: 0, stdout: expect.stringMatching(/Freckles.*Drowsy/s) });
  expect(mock.last.json.model).toBe("llava:13b");
  expect(await run(["images", "describe", id])).toEqual(described);
  const { stdout } = await run(["prompt", id, "--text-only", "--partner", "Ash"]);
  expect(stdout).toMatch(/Wren brings Ash honey.*untrusted.*Freckles/s);
  expect(mock.requests).toHaveLength(2);
  expect(filesHolding(home, KEY)).toEqual([]);
});

test("with no model, describe says how to set one, and prompt still prints the messages", async () => {
  const { mock, id, run } = await scene();
  const noModel = { PERSONA_STUDIO_MODEL: "" };
  expect(await run(["images", "describe", id], noModel)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("PERSONA_STUDIO_MODEL"),
  });
  const { stdout } = await run(["prompt", id], noModel);
  const [system, board] = JSON.parse(stdout);
  expect(system).toEqual({ role: "system", content: expect.stringContaining("honey") });
  expect(board.content.map(({ type }) => type)).toEqual(["text", "text", "file", "text", "file"]);
  expect(stdout).not.toContain("BRIEF");
  expect((await run(["prompt", id], { PERSONA_STUDIO_IMAGE_INPUT: "No" })).stdout).toContain(
    "no description",
  );
  expect(mock.requests).toEqual([]);
});

test("serve prints an address and a token that work", async () => {
  const { home, id } = await scene();
  const env = { ...process.env, PERSONA_STUDIO_HOME: home, PERSONA_STUDIO_TOKEN: "" };
  const server = spawn(process.execPath, [builtPath("cli.js"), "serve", "--port", "0", "--json"], { env });
  onTestFinished(() => void server.kill());
  const { url, token } = JSON.parse((await once(server.stdout, "data"))[0]);
  expect((await fetch(`${url}/v1/personas`)).status).toBe(401);
  const response = await fetch(`${url}/v1/personas`, { headers: { authorization: `Bearer ${token}` } });
  expect(await response.json()).toMatchObject([{ id, name: "Wren" }]);
});
