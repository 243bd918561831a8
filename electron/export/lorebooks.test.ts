import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { linkedLorebooks, withLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { localImaging as imaging } from "../imaging/imaging.ts";
import { planSending } from "../sync/apps/sillytavern/send.ts";
import { jsonAt, loreScene, REEDS, TOWER } from "../sync/testing/lore-scene.ts";
import { editFileAt } from "../sync/testing/scene.ts";
import { setLorebookLinked } from "../use-cases/lorebooks.ts";
import { addVariant } from "../use-cases/variants.ts";

const WITH = { withLorebooks: true };
const outcomes = (results) => results.map(({ outcome }) => outcome);
const aboutLore = ({ losses }) =>
  losses.filter(({ field }) => /^(knowledgeRefs|lorebook|entries)/.test(field)).map(({ message }) => message);
const rowsOf = (archive, table) =>
  Buffer.from(unzipSync(archive)[`database/${table}.ndjson`]).toString().trim().split("\n").map(JSON.parse);

describe.each(["sillytavern-bundle", "sillytavern", "lumiverse-archive", "marinara", "card-png"])(
  "%s",
  (target) => {
    test("takes a lorebook to another library with its settings", async () => {
      const [here, there] = [await loreScene(), await loreScene()];
      const [id] = await here.personaWith(REEDS);
      const { paths } = await here.exportTo(target, id, WITH);
      const [persona] = await there.bring(paths);
      const [book, ...others] = await there.lorebooks.list();
      expect(others).toEqual([]);
      expect(await there.lorebooks.get(book.id)).toMatchObject({
        name: "Reeds",
        entries: REEDS.entries.map(({ id: _, ...entry }) => entry),
      });
      // Marinara's files have no link between the two.
      expect(linkedLorebooks(await there.library.get(persona.id))).toEqual(
        target === "marinara" ? [] : [book.id],
      );
    });

    test("brings each of two lorebooks its own edits back, and doubles nothing", async () => {
      const { library, lorebooks, personaWith, exportTo, bring, bringLore, reword, textsOf } =
        await loreScene();
      const [id, reeds, tower] = await personaWith(REEDS, TOWER);
      const { paths } = await exportTo(target, id, WITH);
      expect(outcomes(await bring(paths))).toEqual(["same"]);
      for (const path of paths) editFileAt(path, "Old Marrow", "Young Marrow");
      await reword(reeds, "red", "green");
      expect(outcomes(await bringLore(paths, "update"))).toContain("updated");
      expect(await textsOf(tower)).toEqual(["The bell is called Young Marrow."]);
      expect(await textsOf(reeds)).toEqual(
        REEDS.entries.map(({ content }) => content.replace("red", "green")),
      );
      expect((await lorebooks.list()).map(({ name }) => name)).toEqual(["Reeds", "Tower"]);
      expect(linkedLorebooks(await library.get(id))).toEqual([reeds, tower]);
    });
  },
);

test("our card has entries only on request, and then a variant's too", async () => {
  const [here, there] = [await loreScene(), await loreScene()];
  const [id] = await here.personaWith(REEDS);
  await addVariant(here, { id, name: "Up high" });
  const tower = await here.lorebooks.add(TOWER);
  await setLorebookLinked(here, { id: tower, persona: id, variant: "Up high", isLinked: true });
  expect(await there.bringLore((await here.exportTo("card-png", id)).path)).toEqual([]);

  const other = await loreScene();
  const [persona] = await other.bring((await here.exportTo("card-png", id, WITH)).path);
  const record = await other.library.get(persona.id);
  const ids = (await other.lorebooks.list()).map((book) => book.id);
  expect([record, record.variants[0]].map(linkedLorebooks)).toEqual([ids.slice(0, 1), ids]);
  expect(await there.bringLore((await other.exportTo("card-png", persona.id)).path)).toEqual([]);
});

test("the archive has a lorebook once, as rows, and says what an entry loses", async () => {
  const { library, personaWith, exportTo } = await loreScene();
  const entries = [{ ...REEDS.entries[2], position: "outlet", outlet: "sea" }];
  const [id] = await personaWith({ ...REEDS, entries });
  const exported = await exportTo("lumiverse-archive", [id, ...(await library.duplicate([id]))]);
  const { bytes } = exported.files[0];
  const [book] = rowsOf(bytes, "world_books");
  expect(rowsOf(bytes, "personas").map((row) => row.attached_world_book_id)).toEqual([book.id, book.id]);
  expect(rowsOf(bytes, "world_book_entries")).toMatchObject([
    {
      world_book_id: book.id,
      key: '["tides"]',
      selective_logic: 1,
      case_sensitive: 1,
      position: 8,
      extensions: "{}",
    },
  ]);
  expect(aboutLore(exported)).toEqual([expect.stringContaining("Outlet of “Tides”")]);
});

test("a Lumiverse link without its lorebook is not called a link by name", async () => {
  const [here, there] = [await loreScene(), await loreScene()];
  const [id] = await here.personaWith(REEDS);
  const [persona] = await there.bring((await here.exportTo("lumiverse-archive", id)).path);
  for (const target of ["lumiverse", "lumiverse-archive", "original"])
    expect(aboutLore(await there.exportTo(target, persona.id, { withLorebooks: false }))).toEqual([
      expect.stringContaining("the link arrives empty"),
    ]);
});

test("Marinara gets a shared lorebook once, and only on request", async () => {
  const { library, personaWith, exportTo } = await loreScene();
  const [id] = await personaWith(TOWER);
  expect((await exportTo("marinara", id)).paths).toHaveLength(1);
  const { paths, steps } = await exportTo("marinara", [id, ...(await library.duplicate([id]))], WITH);
  expect(paths.slice(2).map((path) => basename(path))).toEqual(["Tower - lorebook.marinara.json"]);
  expect(steps.at(-1)).toContain("Link it to the persona");
});

test("a send brings a lorebook's edits along, but never over those made there", async () => {
  const { library, install, personaWith, reword, bringLore, lorebooks } = await loreScene();
  const st = await install();
  const [id, reeds] = await personaWith(REEDS);
  const path = join(st.user, "worlds", "Reeds.json");
  const send = async () => {
    const { plan, apply } = await planSending({ library, imaging }, [id], st.user, {});
    return { ...plan, backup: await apply() };
  };
  expect((await send()).books).toEqual(["Reeds"]);

  // SillyTavern saves it in its own way, with nothing changed.
  writeFileSync(path, JSON.stringify(jsonAt(path)));
  const before = readFileSync(path, "utf8");
  await reword(reeds, "red", "green");
  const { books, updatedBooks, backup } = await send();
  expect([books, updatedBooks]).toEqual([[], ["Reeds"]]);
  expect(readFileSync(path, "utf8")).toBe(before.replace("is red", "is green"));
  expect(readFileSync(join(backup, "worlds", "Reeds.json"), "utf8")).toBe(before);

  editFileAt(path, "noon", "dusk");
  await reword(reeds, "nine", "ten");
  expect(aboutLore(await send())).toEqual([expect.stringContaining("changed in SillyTavern too")]);
  expect(await bringLore(st.root, "update")).toContainEqual(
    expect.objectContaining({ id: reeds, outcome: "updated" }),
  );
  await send();
  expect(readFileSync(path, "utf8")).toMatch(/green.*dusk.*ten marks/);

  const tower = await lorebooks.add(TOWER);
  await library.edit(id, (draft) => withLorebook(draft, { id: tower, name: "Tower" }));
  const joined = await send();
  expect([joined.books, st.descriptor(joined.changes[0].key).lorebook]).toEqual([
    ["Reeds + Tower"],
    "Reeds + Tower",
  ]);
});
