import { expect, type Locator, test } from "@playwright/test";
import type { PersonaBody, PersonaDraft } from "../../shared/persona/persona.ts";
import { Studio } from "./studio.ts";

/** Every field filled, but for the portrait. */
export const WREN: PersonaBody = {
  name: "Wren Halloway",
  brief: "My river courier, for slow and gentle stories.",
  content: "{{user}} carries the post between the reed villages, and knows {{char}} by their handwriting.",
  sections: {
    appearance: "A blue cap, a canvas satchel and a sunburnt nose.",
    body: "Short, with a rower's shoulders.",
    personality: "Never gossips, but remembers everything.",
    quirks: "Greets every duck.",
    history: "Took over the route from an aunt who vanished in the flood year.",
  },
  traits: ["loyal", "early riser"],
  identity: {
    tagline: "Post of the Reeds",
    age: "29",
    height: "158 cm",
    pronouns: "they/them",
    pronounSet: { subjective: "they", objective: "them", possessive: "their" },
  },
  presentation: {
    signatureColor: "#2f8f83",
    colors: [{ hex: "#8e7618", label: "Eyes", name: "hazel" }],
    imageUrl: "reeds/wren.png",
  },
  knowledgeRefs: ["The Reed Villages"],
  rating: "all-ages",
  chatInjection: { position: "depth", depth: 3, wrapper: "About {{user}}:" },
  attribution: { creator: "Studio", version: "2", createdAt: "2026-03-01T00:00:00.000Z", source: "notebook" },
};

export function editorOf(studio: Studio): Locator {
  return studio.page.getByRole("region", { name: "Editor" });
}

export function box(studio: Studio, name: string): Locator {
  return editorOf(studio).getByRole("textbox", { name, exact: true });
}

export function button(studio: Studio, name: string): Locator {
  return studio.page.getByRole("button", { name, exact: true });
}

export async function writeFor(studio: Studio, app: string): Promise<void> {
  await studio.page
    .getByRole("radiogroup", { name: "Write for" })
    .getByRole("radio", { name: app, exact: true })
    .click();
}

export async function openByName(studio: Studio, name: string): Promise<void> {
  await studio.page.getByRole("listbox", { name: "Personas" }).getByRole("option", { name }).click();
  await expect(box(studio, "Name")).toHaveValue(name);
}

/** For `openNew`, whose personas otherwise send their details in the text, as all that are made here do. */
export const AS_IMPORTED = { sendsDetails: false };

/** Adds a persona and opens it under the lens that hides nothing. Its name has to be its own. */
export async function openNew(
  studio: Studio,
  body: Partial<PersonaBody> & { name: string },
  extra: Partial<PersonaDraft> = {},
): Promise<string> {
  const id = await studio.invoke("persona.create", { draft: { body: { content: "", ...body }, ...extra } });
  await openByName(studio, body.name);
  await writeFor(studio, "All");
  return id;
}

/** The draft on disk, once the window says that it is saved. */
export async function savedDraft(studio: Studio, id: string): Promise<PersonaDraft> {
  await expect(studio.page.getByLabel("Save state")).toHaveText("Saved");
  return (await studio.invoke("persona.load", { id })).draft;
}

/** One app for all the tests of a file, which saves a launch for each. */
export function shareStudio(use: (studio: Studio) => void): void {
  let studio: Studio;
  test.beforeAll(async () => {
    studio = await Studio.launch();
    use(studio);
  });
  test.afterAll(() => studio.dispose());
}
