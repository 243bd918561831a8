import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { sample } from "../../../codecs/testing/samples.ts";
import { runCli } from "../../../e2e/support/cli.ts";
import { addOne, filesUnder, scratchFolder, scratchLibrary } from "../../library/testing/scratch-library.ts";
import { saveChoice } from "../../llm/model-settings.ts";
import { startMockProvider } from "../../llm/testing/mock-provider.ts";
import { boardFolder } from "../../llm/testing/sample-board.ts";

async function scene() {
  const [library, mock, out] = [await scratchLibrary(), await startMockProvider(), scratchFolder()];
  onTestFinished(mock.close);
  mock.answer = { picture: readFileSync(sample("rolecall/twin-card.png")) };
  const id = await addOne(library, {
    body: { name: "Wren", content: "Straw hat." },
    variants: [{ id: "v", name: "Space", overrides: ["content"], body: { name: "", content: "Helmet." } }],
    imagesDir: await boardFolder("appearance/face.png", "mood.jpg"),
  });
  const variables = {
    PERSONA_STUDIO_IMAGE_MODEL: "compatible:painter",
    PERSONA_STUDIO_IMAGE_BASE_URL: mock.baseUrl,
  };
  const draw = (name, flags = [], env = variables) =>
    runCli(
      library.home,
      ["images", "draw", id, "--prompt", "At dusk.", "--out", join(out, name), ...flags],
      env,
    );
  return { home: library.home, mock, out, variables, draw };
}

test("draws a variant in the format that the name gives, with references only on request", async () => {
  const { home, mock, out, draw } = await scene();
  const file = join(out, "new", "wren.JPG");
  expect(JSON.parse((await draw("new/wren.JPG", ["--variant", "space", "--json"])).stdout)).toEqual({
    file,
    mime: "image/jpeg",
    model: "compatible:painter",
    referencesSent: 0,
    warning: null,
  });
  expect(mock.last.json.prompt).toMatch(/Helmet.*At dusk/s);
  expect((await sharp(file).metadata()).format).toBe("jpeg");
  expect(filesUnder(join(home, "drawings"))).toHaveLength(1);

  await saveChoice(home, "drawing", { provider: "compatible", model: "saved", baseUrl: mock.baseUrl });
  writeFileSync(join(out, "wren.webp"), "old");
  const { stdout } = await draw("wren.webp", ["--references", "--force", "--json"], {});
  expect(JSON.parse(stdout)).toMatchObject({ model: "compatible:saved", referencesSent: 1 });
  expect((await sharp(join(out, "wren.webp")).metadata()).format).toBe("webp");
});

test("what cannot work is refused before the model is called", async () => {
  const { mock, out, variables, draw } = await scene();
  writeFileSync(join(out, "taken.png"), "mine");
  mkdirSync(join(out, "folder.png"));
  const refusal = (code, words) => ({ code, stderr: expect.stringContaining(words) });
  expect(await draw("taken.png")).toMatchObject(refusal(1, "--force"));
  expect(await draw("wren.gif")).toMatchObject(refusal(2, "must end in .png"));
  expect(await draw("folder.png", ["--force"])).toMatchObject(refusal(1, "is a folder"));
  expect(await draw("taken.png/wren.png")).toMatchObject(refusal(1, "taken.png"));
  expect(await draw("wren.png", [], { ...variables, PERSONA_STUDIO_IMAGE_MODEL: "" })).toMatchObject(
    refusal(1, "PERSONA_STUDIO_IMAGE_MODEL"),
  );
  expect([mock.requests, filesUnder(out)]).toEqual([[], ["taken.png"]]);
});

test("a file that appears while the model draws is not replaced, and the drawing is not lost", async () => {
  const { mock, out, draw } = await scene();
  const picture = mock.answer;
  mock.answer = () => {
    writeFileSync(join(out, "wren.png"), "mine");
    return picture;
  };
  const { code, stderr } = await draw("wren.png");
  expect([code, readFileSync(join(out, "wren.png"), "utf8")]).toEqual([1, "mine"]);
  expect((await sharp(/kept as (.*)\.$/m.exec(stderr)[1]).metadata()).format).toBe("png");
});
