import { expect, test } from "@playwright/test";
import { startMockProvider } from "../electron/llm/testing/mock-provider.ts";
import { newEntry } from "../shared/lorebook/entry.ts";
import { withLorebook, withoutLorebook } from "../shared/lorebook/lorebook-refs.ts";
import { editThrough, withVariantAdded } from "../shared/persona/variants.ts";
import { Shelf } from "./support/shelf.ts";
import { Studio } from "./support/studio.ts";
import { variantTab } from "./support/variants.ts";

const MARSH = [
  { title: "The fen", keys: ["fen"], content: "{{user}} cuts reed in the fen, below the old mill." },
  {
    title: "The mill",
    keys: ["mill"],
    content: "It has stood still since the flood.",
    position: "after-character",
  },
  {
    title: "灯台",
    keys: ["灯台"],
    content: "岬の灯台は霧の夜に鳴る。",
    position: "at-depth",
    depth: 0,
    probability: 40,
  },
  { title: "Gulls", keys: ["gull"], content: "They follow the punt." },
  { title: "Slow", keys: ["/(a+)+$/"], content: "Never sent." },
];
const MESSAGE = `Gulls over the fen, あの灯台へ. W${"a".repeat(50)}h!`;

test("the preview and the try-out send the lore that fires, and outlive a pattern without end", async () => {
  const mock = await startMockProvider();
  const env = { PERSONA_STUDIO_MODEL: "compatible:mock", PERSONA_STUDIO_BASE_URL: mock.baseUrl };
  const studio = await Studio.launch({ env });
  try {
    const { page } = studio;
    const look = async (name: string, theme = "light") => {
      await studio.expectAccessible();
      await studio.setTheme(theme);
      await studio.screenshot(`lore-${name}`);
    };
    const add = async (name: string, entries) => {
      const draft = { name, settings: {}, entries: entries.map(newEntry) };
      return { name, id: await studio.invoke("lorebook.create", { draft }) };
    };
    const marsh = await add("Marsh", MARSH);
    const orbit = await add("Orbit", [
      { title: "The station", constant: true, content: "It spins for weight." },
    ]);
    const base = withLorebook({ body: { name: "Wren", content: "I keep bees." } }, marsh);
    const inOrbit = (plain) => withLorebook(withoutLorebook(plain, marsh.id), orbit);
    await studio.setSize(1600, 1000);
    await new Shelf(studio).stock([editThrough(withVariantAdded(base, "space", "Space"), "Space", inOrbit)]);
    await page.getByRole("option", { name: /Wren/ }).click();

    const outline = page.getByRole("list", { name: "Outline of the prompt" });
    await page.getByLabel("Sample message").fill(MESSAGE);
    await expect(outline).toContainText(
      /Wren cuts reed.*Character.*stood still.*I keep bees.*latest message.*岬の灯台.*40% of the time/,
    );
    await expect(page.getByRole("list", { name: "Nearly fired" })).toContainText(
      /inside a longer word.*takes too long/,
    );
    await expect(page.getByText(/in all, with lore/)).toBeVisible();
    await look("preview-light");

    await page.getByRole("tab", { name: "Try it out" }).click();
    const say = async (text: string) => {
      await page.getByRole("textbox", { name: "Message" }).fill(text);
      await page.keyboard.press("Enter");
    };
    await say(MESSAGE);
    await expect(page.getByRole("log")).toContainText("3 lore entries sent");
    expect(mock.last.raw.toString()).toMatch(
      /Wren cuts reed.*stood still.*I keep bees.*Gulls over.*岬の灯台/,
    );
    await page.getByRole("button", { name: "Show the lore" }).click();
    await expect(page.getByRole("list", { name: "Sent" })).toContainText(
      "“mill” is in the text of “The fen”",
    );
    await look("try-out-dark", "dark");
    await page.keyboard.press("Escape");

    await variantTab(studio, "Space").click();
    await say("And the fen?");
    await expect(page.getByRole("log")).toContainText("1 lore entry sent");
    expect(mock.last.raw.toString()).toContain("It spins for weight.");
    expect(mock.last.raw.toString()).not.toContain("cuts reed");
    await studio.setSize(900, 600);
    await page.getByRole("button", { name: "Show the lore" }).last().click();
    await look("try-out-small");
  } finally {
    await studio.dispose();
    await mock.close();
  }
});
