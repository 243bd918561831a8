import { describe, expect, it } from "vitest";
import { sample } from "../../../codecs/testing/samples.ts";
import { runCli } from "../../../e2e/support/cli.ts";
import { scratchFolder, scratchLibrary } from "../../library/testing/scratch-library.ts";

async function commandLine() {
  const library = await scratchLibrary();
  const run = (...args) => runCli(library.home, args);
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  return { library, run, json };
}

describe("new, set and show", () => {
  it("give the body and its injected text", async () => {
    const { run, json } = await commandLine();
    const made = await json("new", "Wren", "content=a=b", "sections.quirks=Hums.", "brief=Not sent");
    expect(made).toEqual({
      id: expect.any(String),
      body: { name: "Wren", content: "a=b", sections: { quirks: "Hums." }, brief: "Not sent" },
      text: "a=b\n\nQuirks: Hums.",
      variants: [],
      links: [],
    });
    expect(await json("show", made.id.slice(0, 6))).toEqual(made);
    expect((await run("show", made.id)).stdout).toMatch(/Wren\n +Brief +Not sent\n\na=b\n\nQuirks: Hums.\n$/);
    expect((await json("set", made.id, "sections.quirks=", "traits=calm, dry")).body).toEqual({
      name: "Wren",
      content: "a=b",
      brief: "Not sent",
      traits: ["calm", "dry"],
    });
  });

  it("name the copy that a persona came from", async () => {
    const { json } = await commandLine();
    const [{ personas }] = await json("import", sample("marinara/Juniper Vale.marinara.json"));
    expect((await json("show", personas[0].id)).links).toEqual([
      { platform: "marinara", key: personas[0].key },
    ]);
  });

  it("keep every replaced text in history, and none for a change of nothing", async () => {
    const { library, json } = await commandLine();
    const { id } = await json("new", "Wren", "content=one");
    for (const text of ["two", "two", "six"]) await json("set", id, `content=${text}`);
    expect((await library.history.list(id)).map(({ draft }) => draft.body.content)).toEqual(["two", "one"]);
  });

  it("lose nothing when two run at once, or beside an editor with unsaved text", async () => {
    const { library, json } = await commandLine();
    const { id } = await json("new", "Wren");
    const { draft, revision } = await library.load(id);
    await Promise.all([json("set", id, "identity.age=30"), json("set", id, "brief=Keeper")]);
    expect((await json("show", id)).body).toMatchObject({ identity: { age: "30" }, brief: "Keeper" });
    await library.save(id, { body: { ...draft.body, content: "Typed meanwhile" } }, revision);
    const bodies = await Promise.all((await json("list")).map((listed) => json("show", listed.id)));
    expect(JSON.stringify(bodies)).toContain("Keeper");
    expect(JSON.stringify(bodies)).toContain("Typed meanwhile");
  });

  it.each([["colour=red"], ["content"], ["rating=spicy"], ["name= "]])(
    "refuse %s, and change nothing",
    async (slip) => {
      const { run, json } = await commandLine();
      const made = await json("new", "Wren");
      expect(await run("set", made.id, "brief=Fine", slip)).toMatchObject({ code: 2, stdout: "" });
      expect(await run("new", "Pip", slip)).toMatchObject({ code: 2, stdout: "" });
      expect(await json("show", made.id)).toEqual(made);
      expect(await json("list")).toHaveLength(1);
    },
  );
});

it("blocks and variants are added, switched, shown and exported", async () => {
  const [{ run, json }, out] = [await commandLine(), scratchFolder()];
  const { id } = await json("new", "Kestrel", "content=I fly the mail.", "identity.age=31");
  await json("blocks", "add", id, "Coat", "Wears a coat.", "--group", "Outfit", "--one-of");
  await json("blocks", "add", id, "Suit", "Wears a spacesuit.", "--group", "Outfit", "--off");
  expect((await json("variants", "add", id, "Space")).variants).toMatchObject([{ name: "Space" }]);
  await json("set", id, "content=I pilot a tug.", "--variant", "space");
  const text = "Age: 31\n\nI pilot a tug.\n\nWears a spacesuit.";
  expect((await json("blocks", "on", id, "suit", "--variant", "Space")).text).toBe(text);
  expect((await json("show", id)).text).toBe("Age: 31\n\nI fly the mail.\n\nWears a coat.");

  const { files } = await json("export", id, "--to", "card-png", "--out", out);
  expect((await json("preview", files[0], "--lens", "sillytavern", "--variant", "Space")).text).toBe(text);
  expect(
    (await json("prompt", id, "--variant", "Space", "--text-only")).text.match(/Age|spacesuit|coat/g),
  ).toEqual(["Age", "spacesuit"]);
  for (const command of [
    ["show", id],
    ["export", id, "--to", "text", "--out", out],
  ])
    expect(await run(...command, "--variant", "Noir")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("There are “Space”"),
    });
});

it("gives a variant a portrait and a switch of its own, shows both, and takes them back", async () => {
  const { run, json } = await commandLine();
  const { id } = await json("new", "Kestrel");
  await run("variants", "add", id, "Ball");
  await run("blocks", "add", id, "Gown", "A gown.", "--variant", "Ball");
  await run("blocks", "set", id, "Gown", "--group", "Outfits", "--one-of", "--shared");
  await run("portraits", "add", id, "Masked", sample("awkward/broken-ccv3-good-chara.png"));
  const { stdout } = await run("portraits", "use", id, "masked", "--variant", "Ball");
  expect(stdout).toMatch(
    /\[x\] Gown \(one of Outfits; shared\)\n +Portrait 1 +\[x\] Masked\n +Overrides +media.portrait, blocks.Gown/,
  );
  expect((await json("portraits", "remove", id, "1")).body.media).toBeUndefined();
  expect(await json("variants", "reset", id, "Ball", "blocks.Gown")).toMatchObject({
    text: "",
    overrides: [],
  });
}, 60_000);
