import { fillLibrary } from "../electron/library/testing/big-library.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";

const persona = (name, content = "", filing = {}) => ({ body: { name, content }, ...filing });

test("from the welcome to samples, a new persona, a duplicate and the trash", async ({ studio }) => {
  const shelf = new Shelf(studio);
  await expect(studio.page.getByRole("heading", { name: "Welcome to Persona Studio" })).toBeVisible();
  await studio.expectAccessible();
  await shelf.button("Add sample personas").click();
  await expect(shelf.list.locator("img")).toHaveCount(3);
  for (const picture of await shelf.list.locator("img").all()) {
    await expect(picture).not.toHaveJSProperty("naturalWidth", 0);
  }
  await expect(shelf.field("Name")).not.toHaveValue("");

  await shelf.button("New").click();
  await expect(shelf.field("Name")).toHaveValue("");
  await studio.page.keyboard.type("Aster");
  await expect(shelf.row("Aster")).toHaveAttribute("aria-selected", "true");
  await shelf.row("Aster").click({ button: "right" });
  await studio.expectAccessible();
  await shelf.choose("Duplicate");
  await expect(shelf.row("Aster")).toHaveText(["Aster1 of 2", "Aster2 of 2"]);

  await shelf.rightClick("2 of 2", "Move to trash");
  await expect(shelf.row("Aster")).toHaveText(["Aster"]);
  await studio.page
    .getByRole("region", { name: "Notifications" })
    .getByRole("button", { name: "Undo" })
    .click();
  await shelf.row("2 of 2").click();
  await shelf.list.press("Delete");
  await expect(shelf.row("Aster")).toHaveText(["Aster"]);
  await shelf.button("Trash").click();
  await shelf.expectRows("Aster");
  await shelf.open("Aster");
  await expect(studio.page.getByText("This persona is in the trash.")).toBeVisible();
  await studio.expectAccessible();
  await shelf.rightClick("Aster", "Restore");
  await expect(shelf.row("Aster")).toHaveCount(2);

  await test.step("namesakes from two apps are told apart by app", async () => {
    const files = ["sillytavern/personas_20261225.json", "lumiverse/lumiverse-personas-2026-07-20.json"];
    await studio.cli("import", ...files.map(sample));
    await shelf.search.fill("wren halloway");
    await expect(shelf.row("SillyTavern")).toHaveText([/Lighthouse keeper/]);
    await expect(shelf.row("Lumiverse")).toHaveText([/Lighthouse cartographer/]);
  });
});

test("searching, sorting, filing and the palette, remembered after a restart", async ({ studio }) => {
  const shelf = new Shelf(studio);
  await shelf.stock([persona("Zoë", "Runs a café by the harbour.")]);
  await shelf.stock([persona("さくら", "古い灯台で手紙を書く。")]);
  await shelf.stock([persona("ليلى", "رَسَّامَة خرائط")]);
  await shelf.stock([persona("Bram", "Owes Zoe a ladder.")]);
  await shelf.expectRows("Bram", "Zoë", "ليلى", "さくら");

  await test.step("search", async () => {
    for (const [typed, name, marked] of [
      ["CAFE", "Zoë", "café"],
      ["灯台", "さくら", "灯台"],
      ["رسامة", "ليلى", "رَسَّامَة"],
    ]) {
      await shelf.search.fill(typed);
      await shelf.expectRows(name);
      await expect(shelf.list.locator("mark")).toHaveText(marked);
    }
    await studio.expectAccessible();
    await shelf.search.fill("nobody");
    await expect(studio.page.getByText("No persona matches.")).toBeVisible();
    await shelf.search.fill("zoe");
    await shelf.expectRows("Zoë", "Bram");
    await shelf.search.press("Enter");
    await expect(shelf.field("Name")).toHaveValue("Zoë");
    await shelf.list.press("ArrowDown");
    await expect(shelf.field("Name")).toHaveValue("Bram");
    await shelf.search.fill("");
  });

  await test.step("recents and sorting", async () => {
    await shelf.button("Recent").click();
    await shelf.expectRows("Bram", "Zoë");
    await shelf.button("All").click();
    await shelf.setView("Sort by date added");
    await shelf.expectRows("Bram", "ليلى", "さくら", "Zoë");
    await shelf.open("さくら");
    await shelf.field("Brief").fill("手紙");
    await shelf.setView("Sort by last edited");
    await shelf.expectRows("さくら", "Bram", "ليلى", "Zoë");
  });

  await test.step("favourites, tags and folders", async () => {
    await shelf.button("Favourite").click();
    await shelf.rightClick("Zoë", "Add to favourites");
    await shelf.button("Favourites").click();
    await shelf.expectRows("さくら", "Zoë");
    await studio.page.getByRole("combobox", { name: "Tags" }).fill("日常");
    await studio.page.keyboard.press("Enter");
    await shelf.button("Tag 日常").click();
    await shelf.expectRows("さくら");
    await shelf.rightClick("さくら", "Move to", "New folder…");
    await shelf.dialog.getByRole("textbox").fill("Leters");
    await studio.expectAccessible();
    await shelf.button("Move").click();
    await shelf.button("Folder Leters").click({ button: "right" });
    await shelf.choose("Rename folder…");
    await shelf.dialog.getByRole("textbox").fill("Letters");
    await shelf.button("Rename").click();
    await shelf.button("Folder Letters").click();
    await shelf.expectRows("さくら");
    await shelf.button("Tag 日常").click({ button: "right" });
    await shelf.choose("Remove tag");
    await expect(shelf.button("Tag 日常")).toBeHidden();
  });

  await test.step("the palette opens a persona and runs a command", async () => {
    await studio.page.keyboard.press("ControlOrMeta+k");
    await expect(shelf.dialog.getByRole("group", { name: "Recent" })).toContainText("Bram");
    await studio.expectAccessible();
    await shelf.dialog.getByRole("combobox").fill("ladder");
    await expect(shelf.dialog.getByRole("option")).toHaveText([/^Bram/]);
    await studio.page.keyboard.press("Enter");
    await expect(shelf.field("Name")).toHaveValue("Bram");
    await shelf.expectRows("さくら", "Bram", "ليلى", "Zoë");
    await studio.page.keyboard.press("ControlOrMeta+k");
    await shelf.dialog.getByRole("combobox").fill("grid");
    await studio.page.keyboard.press("Enter");
  });

  const top = async (name) => (await shelf.row(name).first().boundingBox()).y;
  await expect.poll(async () => (await top("Bram")) - (await top("さくら"))).toBe(0);
  await studio.expectAccessible();
  await studio.restart();
  await shelf.expectRows("さくら", "Bram", "ليلى", "Zoë");
  expect(await top("Bram")).toBe(await top("さくら"));
  await expect(shelf.field("Name")).toHaveValue("Bram");
});

test("many at once, blur, and a long shelf", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const listed = async (...flags) =>
    JSON.parse((await studio.cli("list", "--json", ...flags)).stdout).map(({ name }) => name);
  await shelf.stock(["Ada", "Bo", "Cy", "Di"].map((name) => persona(name, `${name} writes.`)));
  await shelf.open("Ada");
  await shelf.row("Cy").click({ modifiers: ["Shift"] });
  await expect(studio.page.getByText("3 selected")).toBeVisible();
  await shelf.row("Bo").click({ modifiers: ["ControlOrMeta"] });
  await studio.expectAccessible();

  await shelf.button("Tag").click();
  await shelf.dialog.getByPlaceholder("Add a tag").fill("crew");
  await studio.page.keyboard.press("Enter");
  await studio.expectAccessible();
  await shelf.button("Done").click();
  await shelf.button("Move").click();
  await shelf.choose("New folder…");
  await shelf.dialog.getByRole("textbox").fill("Ship");
  await studio.page.keyboard.press("Enter");
  await expect(shelf.button("Folder Ship")).toBeVisible();
  expect(await listed("--tag", "CREW", "--folder", "ship")).toEqual(["Ada", "Cy"]);
  const selection = studio.page.getByRole("region", { name: "Selection" });
  await selection.getByRole("button", { name: "Export" }).click();
  await expect(shelf.dialog).toContainText("2 personas");
  await studio.page.keyboard.press("Escape");
  await selection.getByRole("button", { name: "Delete" }).click();
  await shelf.expectRows("Bo", "Di");
  expect(await listed("--trash")).toEqual(["Ada", "Cy"]);
  expect((await studio.cli("list", "--search", "di writes")).stdout).toMatch(/^[0-9a-f]{8} {2}Di\n$/);

  await test.step("only mature portraits are blurred", async () => {
    await studio.cli("import", sample("rolecall/twin-card.png"));
    await shelf.open("Tobiah Quill");
    const [id] = await studio.invoke("shelf.ids", { search: "tobiah" });
    const { media } = (await studio.invoke("persona.load", { id })).draft.body;
    await shelf.stock([{ body: { name: "Vesper", content: "", rating: "mature", media } }]);
    await expect(shelf.row("Vesper").locator("img")).toHaveCSS("filter", "none");
    await shelf.setView("Blur mature portraits");
    await expect(shelf.row("Vesper").locator("img")).toHaveCSS("filter", /blur/);
    await expect(shelf.row("Tobiah").locator("img")).toHaveCSS("filter", "none");
  });

  await test.step("the keys reach rows that were never drawn", async () => {
    await fillLibrary(studio.home, 300, [persona("龍")]);
    await expect(shelf.list.getByRole("option").first()).toHaveAttribute("aria-setsize", "305");
    await shelf.list.press("End");
    await expect(shelf.row("龍")).toBeInViewport();
    await shelf.list.press("ControlOrMeta+a");
    await expect(studio.page.getByText("305 selected")).toBeVisible();
    expect(await shelf.list.getByRole("option").count()).toBeLessThan(40);
  });
});
