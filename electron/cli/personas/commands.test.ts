import { describe, expect, it } from "vitest";
import { sample } from "../../../codecs/testing/samples.ts";
import { runCli } from "../../../e2e/support/cli.ts";
import { scratchLibrary } from "../../library/testing/scratch-library.ts";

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
