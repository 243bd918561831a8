import { expect, type Locator } from "@playwright/test";
import { Library, type NewPersona } from "../../electron/library/library.ts";
import { box, button, openByName } from "./editor.ts";
import type { Studio } from "./studio.ts";

/** The shelf and its menus, as a person sees them. It follows the studio through restarts. */
export class Shelf {
  readonly #studio: Studio;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  get list(): Locator {
    return this.#studio.page.getByRole("listbox", { name: "Personas" });
  }

  get search(): Locator {
    return this.#studio.page.getByRole("searchbox");
  }

  get dialog(): Locator {
    return this.#studio.page.getByRole("dialog");
  }

  row(name: string | RegExp): Locator {
    return this.list.getByRole("option", { name });
  }

  button(name: string): Locator {
    return button(this.#studio, name);
  }

  field(name: string): Locator {
    return box(this.#studio, name);
  }

  /** Adds personas from outside the app, and returns their ids. */
  async stock(personas: NewPersona[]): Promise<string[]> {
    return (await Library.open(this.#studio.home)).add(personas);
  }

  open(name: string): Promise<void> {
    return openByName(this.#studio, name);
  }

  /** Clicks through the menu that is open. */
  async choose(...labels: string[]): Promise<void> {
    const menu = this.#studio.page.getByRole("menu");
    for (const label of labels) await menu.getByText(label, { exact: true }).click();
    await expect(menu).toHaveCount(0);
  }

  async rightClick(name: string, ...labels: string[]): Promise<void> {
    await this.row(name).click({ button: "right" });
    await this.choose(...labels);
  }

  async setView(label: string): Promise<void> {
    await this.button("View options").click();
    await this.choose(label);
  }

  /** The rows start with these names, in this order, and there are no others. */
  async expectRows(...names: string[]): Promise<void> {
    await expect(this.list.getByRole("option")).toHaveText(names.map((name) => new RegExp(`^${name}`)));
  }
}
