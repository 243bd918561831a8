import { expect, it } from "vitest";
import { runCli } from "../../../e2e/support/cli.ts";
import { scratchLibrary } from "../../library/testing/scratch-library.ts";

async function commandLine(content) {
  const library = await scratchLibrary();
  const [id] = await library.add([{ body: { name: "Wren", content } }]);
  const run = (...args) => runCli(library.home, args);
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  return { id, run, json, body: async () => (await library.get(id)).body };
}

it("split and replace change nothing without --apply", async () => {
  const { id, json, body } = await commandLine("Age: 29\nHair: red, very red");
  expect((await json("split", id)).text).toBe("Age: 29\n\nAppearance: Hair: red, very red");
  const { hits } = await json("replace", "red", "blue");
  expect((await body()).content).toBe("Age: 29\nHair: red, very red");
  expect(await json("replace", "red", "blue", id, "--skip", hits[0].hit, "--apply")).toMatchObject({
    replaced: 1,
  });
  await json("split", id, "--apply");
  expect((await body()).sections).toEqual({ appearance: "Hair: red, very blue" });
});

it("paste counts against a site's budget", async () => {
  const { id, run, json } = await commandLine("A courier.");
  await json("sites", "set", "Box", "--budget", "4");
  expect(await json("paste", id, "--site", "box", "--copied")).toMatchObject({
    over: 6,
    state: "up-to-date",
  });
  expect(await run("paste", id, "--site", "Other")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("“Box”"),
  });
});

it("a template is saved, renamed, used and deleted", async () => {
  const { id, json } = await commandLine("A [job].");
  await json("templates", "save", id, "Mine");
  await json("templates", "rename", "mine", "Ours");
  expect((await json("templates", "use", "Ours", "Ash")).body).toEqual({ name: "Ash", content: "A [job]." });
  expect(await json("templates", "delete", "Ours")).toMatchObject({ name: "Ours" });
});
