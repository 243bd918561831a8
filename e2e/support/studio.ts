import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { _electron, type ElectronApplication, expect, type Locator, type Page } from "@playwright/test";
import { ensureElectron } from "../../electron/cli/window/electron-runtime.ts";
import { appRoot } from "../../electron/resources.ts";
import type { CommandId } from "../../shared/ipc/commands.ts";
import type { CallName, InputOf, OutputOf } from "../../shared/ipc/index.ts";
import { type CliResult, runCli } from "./cli.ts";

export interface LaunchOptions {
  /** A library that the test prepared. By default the studio gets an empty one. */
  home?: string;
  args?: string[];
  env?: Record<string, string>;
  /** A packaged app's executable, in place of the checkout. */
  executable?: string;
}

/** The real app on a temporary library, driven as a person would. `app` and `page` change on restart. */
export class Studio {
  app!: ElectronApplication;
  page!: Page;
  /** A temporary folder for the test's own files. */
  readonly scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "studio-")));
  readonly home: string;
  readonly #options: LaunchOptions;
  #exited: Promise<unknown> = Promise.resolve();

  private constructor(options: LaunchOptions) {
    this.#options = options;
    this.home = options.home ?? join(this.scratch, "home");
  }

  static async launch(options: LaunchOptions = {}): Promise<Studio> {
    const studio = new Studio(options);
    await studio.start();
    return studio;
  }

  async start(): Promise<void> {
    const { executable, args = [], env } = this.#options;
    this.app = await _electron.launch({
      executablePath: executable ?? ensureElectron().executable,
      args: [...(executable ? [] : [appRoot]), ...args],
      cwd: this.scratch,
      // Spell check follows the system's language.
      env: {
        ...(process.env as Record<string, string>),
        LANGUAGE: "en_US",
        PERSONA_STUDIO_HOME: this.home,
        ...env,
      },
      // Leaves the theme to the app.
      colorScheme: null,
    });
    this.#exited = once(this.app.process(), "exit");
    this.page = await this.app.firstWindow();
    // The first render comes before the page listens for pastes and drops; the shelf's answer comes after.
    await this.page.locator("[role=listbox][aria-busy=false]").waitFor({ state: "attached" });
  }

  /** Quits as File > Quit does, and waits for the process to end. */
  async quit(): Promise<void> {
    await this.app.close();
    await this.#exited;
  }

  async kill(): Promise<void> {
    this.app.process().kill("SIGKILL");
    await this.#exited;
  }

  async restart(): Promise<void> {
    await this.quit();
    await this.start();
  }

  /** Ends the app whatever state it is in, and removes its temporary files. */
  async dispose(): Promise<void> {
    await this.answerMessageBox(1).then(
      () => this.quit(),
      () => this.#exited,
    );
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 10 });
  }

  /**
   * Runs `question` in the main process, as a task of its own. The debugger alone would run it in the middle of
   * whatever main is doing, and its answer could be garbage collected before that ends.
   */
  readonly inMain: ElectronApplication["evaluate"] = (question: unknown, argument?: unknown) => {
    const deferred = `return new Promise((go) => setImmediate(go)).then(() => (${question})(electron, argument))`;
    return this.app.evaluate(new Function("electron", "argument", deferred) as () => never, argument);
  };

  /** A real drag from outside the window, onto `target` or the middle of the page. */
  async drop(files: string[], target: Locator = this.page.locator("body")): Promise<void> {
    await target.scrollIntoViewIfNeeded();
    const box = await target.boundingBox();
    if (!box) throw new Error("The drop target is not visible.");
    const cdp = await this.page.context().newCDPSession(this.page);
    const place = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await cdp.send("Input.dispatchDragEvent", { type, ...place, data });
    }
    await cdp.detach();
  }

  /** From now on, the open dialog picks these paths. With none, it is cancelled. */
  async answerOpenDialog(...paths: string[]): Promise<void> {
    await this.inMain(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths });
    }, paths);
  }

  /** From now on, the save dialog picks this path. With none, it is cancelled. */
  async answerSaveDialog(path = ""): Promise<void> {
    await this.inMain(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: !filePath, filePath });
    }, path);
  }

  async answerMessageBox(button: number): Promise<void> {
    await this.inMain(({ dialog }, response) => {
      dialog.showMessageBox = async () => ({ response, checkboxChecked: false });
    }, button);
  }

  /** Clicks the command's item in the native menu. */
  async command(id: CommandId | "open-log" | "open-library"): Promise<void> {
    await this.inMain(({ Menu }, itemId) => {
      const item = Menu.getApplicationMenu()?.getMenuItemById(itemId);
      if (!item) throw new Error(`No menu has the command ${itemId}.`);
      item.click();
    }, id);
  }

  /** Makes an IPC call as the page would, to set a scene quickly. */
  async invoke<Name extends CallName>(name: Name, input?: InputOf<Name>): Promise<OutputOf<Name>> {
    const outcome = await this.page.evaluate(
      ([name, input]) => window.studio.invoke(name as CallName, input as never),
      [name, input] as unknown[],
    );
    if (!outcome.ok) throw new Error(outcome.message);
    return outcome.value as OutputOf<Name>;
  }

  cli(...args: string[]): Promise<CliResult> {
    return runCli(this.home, args, this.#options.env);
  }

  async setTheme(theme: "light" | "dark"): Promise<void> {
    await this.invoke("app.setTheme", { theme });
    await this.page.waitForFunction((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme);
  }

  /** The size of the page itself. */
  async setSize(width: number, height: number): Promise<void> {
    await this.page.setViewportSize({ width, height });
  }

  /** Saves `test-results/screenshots/NAME.png`, and returns its path. */
  async screenshot(name: string): Promise<string> {
    const folder = join(appRoot, "test-results", "screenshots");
    mkdirSync(folder, { recursive: true });
    const path = join(folder, `${name}.png`);
    await this.page.screenshot({ path, animations: "disabled" });
    return path;
  }

  /** Fails on any serious axe violation in what is on screen, in either theme. */
  async expectAccessible(): Promise<void> {
    for (const theme of ["dark", "light"] as const) {
      await this.setTheme(theme);
      // Colours caught in mid-transition would fail the contrast rule.
      await this.page.evaluate(() => {
        for (const animation of document.getAnimations()) {
          if (animation.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) animation.finish();
        }
      });
      // Electron cannot open the extra page that axe's usual mode needs.
      const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
      const serious = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
      expect(serious, `axe, ${theme} theme`).toEqual([]);
    }
  }
}
