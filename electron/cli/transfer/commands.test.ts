import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sample } from "../../../codecs/testing/samples.ts";
import { runCli } from "../../../e2e/support/cli.ts";
import { scratchFolder } from "../../library/testing/scratch-library.ts";

const CARD = sample("rolecall/twin-card.png");
const BACKUP = sample("sillytavern/personas_20261225.json");

function commandLine() {
  const folder = scratchFolder();
  const run = (...args) => runCli(join(folder, "home"), args);
  const json = async (...args) => {
    const { code, stdout } = await run(...args, "--json");
    return { code, value: JSON.parse(stdout) };
  };
  return { run, json, out: join(folder, "out") };
}

test("inspect gives a result for each file, and exits with 1 when one fails", async () => {
  const { code, value } = await commandLine().json("inspect", sample("awkward/cut-off.json"), CARD);
  expect(code).toBe(1);
  expect(value).toEqual([
    {
      path: sample("awkward/cut-off.json"),
      format: null,
      personas: [],
      warnings: [],
      error: expect.stringContaining("cut off"),
    },
    {
      path: CARD,
      format: "rolecall-twin",
      personas: [
        {
          key: "persona",
          body: expect.not.objectContaining({ media: expect.anything() }),
          portrait: { mime: "image/png", width: expect.any(Number), height: expect.any(Number) },
        },
      ],
      warnings: [],
      error: null,
    },
  ]);
});

test("convert edits, reports losses, and overwrites nothing without --force", async () => {
  const { run, json, out } = commandLine();
  const args = ["convert", CARD, "--to", "marinara", "--out", out, "--set"];
  const { value } = await json(...args, "sections.history=A = B.");
  expect(value.files).toEqual([join(out, "Tobiah Quill.marinara.json")]);
  expect(value.losses).toContainEqual({
    persona: "Tobiah Quill",
    field: "identity.height",
    kind: "dropped",
    message: expect.any(String),
  });
  const backstory = () => JSON.parse(readFileSync(value.files[0], "utf8")).data.backstory;
  expect(await run(...args, "sections.history=C.")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(backstory()).toBe("A = B.");
  await run(...args, "sections.history=C.", "--force");
  expect(backstory()).toBe("C.");
});

test("with original, --persona picks whom to edit, and the whole file is written", async () => {
  const { json, out } = commandLine();
  const { value } = await json(
    "convert",
    BACKUP,
    "--to",
    "original",
    "--out",
    out,
    "--persona",
    "pip",
    "--set",
    "name=Pippa",
  );
  expect(readFileSync(value.files[0], "utf8")).toBe(readFileSync(BACKUP, "utf8").replace('"Pip"', '"Pippa"'));
});

test("a name cannot lead out of the folder", async () => {
  const { run, out } = commandLine();
  await run("convert", CARD, "--to", "text", "--out", out, "--set", "name=../../up");
  expect(readdirSync(out)).toEqual(["up.txt"]);
});

test.each([
  [["--to", "nowhere"], /no target “nowhere”/],
  [["--to", "text", "--set", "sections.hobbies=x"], /sections\.hobbies/],
  [["--to", "original", "--set", "name=X"], /--persona/],
])("convert %j is a usage error", async (args, message) => {
  const { run, out } = commandLine();
  expect(await run("convert", BACKUP, "--out", out, ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(out)).toBe(false);
});

test("preview gives the app's text and its tokens", async () => {
  const [expected] = JSON.parse(readFileSync(sample("rolecall/expected-preview.json"), "utf8"))[
    "hoplight-native.json"
  ];
  const { value } = await commandLine().json(
    "preview",
    sample("rolecall/hoplight-native.json"),
    "--lens",
    "rolecall",
  );
  expect(value.text).toBe(expected.xml);
  expect(value.tokens).toBeGreaterThan(expected.xml.split(/\s+/).length);
});

test("formats lists what each target does with a field", async () => {
  const { value } = await commandLine().json("formats");
  expect(value.targets.find(({ id }) => id === "sillytavern").fields).toMatchObject({
    content: "kept",
    "sections.quirks": "folded",
    "media.portrait": "dropped",
  });
});

test("what import stores, export gives back", async () => {
  const { json, out } = commandLine();
  const [{ personas }] = (await json("import", CARD)).value;
  expect((await json("import", CARD)).value[0].personas).toEqual([{ ...personas[0], outcome: "same" }]);
  const { value } = await json("export", personas[0].id.slice(0, 8), "--to", "original", "--out", out);
  expect(readFileSync(value.files[0])).toEqual(readFileSync(CARD));
});
