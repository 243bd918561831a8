/** SillyTavern's page, in a bare Electron window that can reach that server alone. */
import { join } from "node:path";
import { _electron, type ElectronApplication, expect, type Page } from "@playwright/test";
import { ensureElectron } from "../../electron/cli/window/electron-runtime.ts";
import { appRoot } from "../../electron/resources.ts";

const SLOW = { timeout: 120_000 };

export class Tab {
  readonly page: Page;
  readonly #app: ElectronApplication;

  private constructor(app: ElectronApplication, page: Page) {
    this.#app = app;
    this.page = page;
  }

  static async open(url: string, profile: string): Promise<Tab> {
    const app = await _electron.launch({
      executablePath: ensureElectron().executable,
      args: [
        join(appRoot, "e2e", "bench", "bare-window"),
        "--lang=en-US",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
      env: { ...process.env, PERSONA_STUDIO_HOME: profile },
    });
    const page = await app.firstWindow();
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => console.log(`In SillyTavern's page: ${error.message}`));
    await page.waitForSelector("textarea");
    await app.evaluate(({ session }, origin) => {
      session.defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
        answer({ cancel: !url.startsWith(`${origin}/`) || url.includes("/api/horde/") }),
      );
    }, url);
    // A fresh install talks to AI Horde, through its server.
    await page.addInitScript(() => {
      const realFetch = window.fetch;
      window.fetch = async (input, init) =>
        String(input).includes("/api/horde/")
          ? Response.json(String(input).endsWith("status") ? { ok: false } : [])
          : realFetch(input, init);
    });
    const tab = new Tab(app, page);
    await tab.load(url);
    return tab;
  }

  /** Waits for start-up, answering the first run's question, and opens Persona Management. */
  async load(url = this.page.url()): Promise<void> {
    const { page } = this;
    await page.goto(url, SLOW);
    await page.waitForFunction(() => "SillyTavern" in window, undefined, { polling: 100 });
    await page.evaluate(() => {
      const { eventSource, eventTypes } = SillyTavern.getContext();
      eventSource.on(eventTypes.APP_READY, () => document.body.classList.add("is-ready"));
    });
    const [ready, welcome] = [page.locator("body.is-ready"), page.locator("dialog[open]:has(.onboarding)")];
    await ready.or(welcome).first().waitFor(SLOW);
    if (await welcome.isVisible()) {
      await welcome.locator(".popup-input").fill("Robin");
      await welcome.locator(".popup-button-ok").click();
    }
    await ready.waitFor(SLOW);
    await this.#showPersonas();
  }

  async #showPersonas(): Promise<void> {
    if (await this.page.locator("#persona_search_bar").isVisible()) return;
    await this.page.locator("#persona-management-button .drawer-toggle").click();
  }

  async hidePersonas(): Promise<void> {
    if (await this.page.locator("#persona_search_bar").isVisible())
      await this.page.locator("#persona-management-button .drawer-toggle").click();
  }

  /** Returns the closing message. */
  async restore(file: string): Promise<string> {
    const input = this.page.locator("#personas_restore_input");
    await this.page.evaluate(() => toastr.remove());
    await input.setInputFiles(file);
    const toast = this.page.locator(".toast-message", { hasText: /Personas restored|Invalid file/ });
    const message = await toast.innerText(SLOW);
    await expect(input).toHaveValue("");
    await this.save();
    return message;
  }

  /** Finds a persona in the list and clicks it. Returns its card. */
  async select(key: string, name: string) {
    await this.#showPersonas();
    await this.page.locator("#persona_search_bar").fill(name);
    const card = this.page.locator(`#user_avatar_block .avatar-container[data-avatar-id="${key}"]`);
    await card.click();
    await expect(card).toHaveClass(/selected/);
    await expect(this.page.locator("#your_name")).toHaveText(name);
    return card;
  }

  /** Opens a chat with the character that it ships with, and returns that name. The default persona becomes active. */
  openChat(): Promise<string> {
    return this.page.evaluate(async () => {
      await SillyTavern.getContext().selectCharacterById(0);
      return SillyTavern.getContext().name2;
    });
  }

  /** What SillyTavern would send for the active persona, from a dry run: one text for each message. */
  async prompt(api: "openai" | "textgenerationwebui"): Promise<{ role?: string; content: string }[]> {
    const prompt = await this.page.evaluate(async (api) => {
      const context = SillyTavern.getContext();
      $("#main_api").val(api).trigger("change");
      let built: unknown;
      // Its prompt manager makes dry runs of its own, which may be for the other API.
      const keep = ({ prompt }) => {
        if (Array.isArray(prompt) === (api === "openai")) built = prompt;
      };
      context.eventSource.on(context.eventTypes.GENERATE_AFTER_DATA, keep);
      await context.generate("normal", {}, true);
      context.eventSource.removeListener(context.eventTypes.GENERATE_AFTER_DATA, keep);
      return built;
    }, api);
    return Array.isArray(prompt) ? prompt : [{ content: prompt as string }];
  }

  /** Its own saves are debounced. */
  async save(): Promise<void> {
    await this.page.evaluate("import('/script.js').then((script) => script.saveSettings())");
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({
      path: join(appRoot, "test-results", "screenshots", `sillytavern-${name}.png`),
    });
  }

  close(): Promise<void> {
    return this.#app.close();
  }
}
