import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../../../e2e/support/cli.ts";
import { TASK_NAMES } from "../../../shared/assist/tasks.ts";
import { resolve } from "../../../shared/persona/variants.ts";
import { addOne, draft, filesHolding, scratchLibrary } from "../../library/testing/scratch-library.ts";
import { startMockProvider } from "../../llm/testing/mock-provider.ts";

const TEXT = "{{user}} carries the post between the reed villages, in every weather and at any hour.";

async function scene() {
  const [library, mock] = [await scratchLibrary(), await startMockProvider()];
  onTestFinished(mock.close);
  const id = await addOne(library, draft("Wren", TEXT));
  const env = { PERSONA_STUDIO_MODEL: "compatible:quill", PERSONA_STUDIO_BASE_URL: mock.baseUrl };
  return { library, mock, id, run: (...args) => runCli(library.home, ["rewrite", id, ...args], env) };
}

test("rewrite proposes, and saves only with --apply, into the text or as a variant", async () => {
  const { library, mock, id, run } = await scene();
  mock.answer = { text: "@@ text\n{{user}} carries post.\n@@ end" };
  const proposed = JSON.parse((await run("--task", "Shorten", "--json")).stdout);
  expect(proposed).toMatchObject({ id, fields: { content: "{{user}} carries post." }, applied: false });
  expect((await library.get(id)).body.content).toBe(TEXT);

  expect(await run("--task", "shorten", "--apply")).toMatchObject({
    code: 0,
    stdout: "Text\n    {{user}} carries post.\n",
  });
  expect(filesHolding(library.home, "every weather").join()).toContain("history");

  mock.answer = { text: "@@ text\n{{user}} flies post.\n@@ end" };
  await run("--task", "variant", "--instruction", "the same, in space", "--apply");
  const saved = await library.get(id);
  expect(saved.body.content).toBe("{{user}} carries post.");
  expect(resolve(saved, "In space").body.content).toBe("{{user}} flies post.");
});

test("a refusal fails with its reason, and a wrong request sends nothing", async () => {
  const { library, mock, id, run } = await scene();
  const unknown = await run("--task", "polish");
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining("shorten") });
  expect(await run("--task", "shorten", "--field", "brief")).toMatchObject({ code: 2 });
  const { stdout: help } = await run("--help");
  expect(TASK_NAMES.filter((task) => !help.split("Tasks:")[1].includes(task))).toEqual([]);
  expect(mock.requests).toEqual([]);

  mock.answer = { text: "I can't help with that." };
  expect(await run("--task", "shorten", "--apply")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("declined"),
  });
  expect((await library.get(id)).body.content).toBe(TEXT);

  mock.answer = { text: "@@ appearance\nEn voi auttaa tässä.\n@@ end" };
  const drafting = ["--task", "draft", "--instruction", "a beekeeper", "--apply"];
  expect(await run(...drafting)).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
  expect((await library.get(id)).body.sections).toBeUndefined();
  await run(...drafting, "--force");
  expect((await library.get(id)).body.sections.appearance).toBe("En voi auttaa tässä.");
});
