import { readFileSync } from "node:fs";
import { join } from "node:path";
import { app, type BrowserWindow, nativeTheme, type Rectangle, screen } from "electron";
import type { Theme } from "../../shared/ipc/app.ts";

const DEFAULT_SIZE = { width: 1360, height: 860 };

interface SavedState {
  bounds?: Rectangle;
  maximised: boolean;
  theme: Theme;
}

/** Checked by hand, because loading the schema library would hold up the window. */
function checked({ bounds, maximised, theme }: Partial<SavedState>): SavedState {
  const sides = [bounds?.x, bounds?.y, bounds?.width, bounds?.height];
  return {
    bounds: sides.every(Number.isSafeInteger) ? bounds : undefined,
    maximised: maximised === true,
    theme: theme === "light" || theme === "dark" ? theme : "system",
  };
}

/** Where the window was, and its theme. It belongs to this computer, so it is kept apart from the library. */
export class WindowState {
  readonly #path = join(app.getPath("userData"), "window.json");
  readonly #state = this.#read();

  #read(): SavedState {
    try {
      return checked(JSON.parse(readFileSync(this.#path, "utf8")));
    } catch {
      return checked({});
    }
  }

  get theme(): Theme {
    return this.#state.theme;
  }

  async setTheme(chosen: Theme): Promise<void> {
    this.#state.theme = nativeTheme.themeSource = chosen;
    await this.save();
  }

  /** The last bounds, pulled onto a display that is still there. */
  bounds(): Partial<Rectangle> {
    const last = this.#state.bounds;
    const area = (last ? screen.getDisplayMatching(last) : screen.getPrimaryDisplay()).workArea;
    const width = Math.min((last ?? DEFAULT_SIZE).width, area.width);
    const height = Math.min((last ?? DEFAULT_SIZE).height, area.height);
    if (!last) return { width, height };
    const x = Math.max(area.x, Math.min(last.x, area.x + area.width - width));
    const y = Math.max(area.y, Math.min(last.y, area.y + area.height - height));
    return { x, y, width, height };
  }

  track(window: BrowserWindow): void {
    if (this.#state.maximised) window.maximize();
    window.on("close", () => {
      this.#state.bounds = window.getNormalBounds();
      this.#state.maximised = window.isMaximized();
    });
  }

  async save(): Promise<void> {
    const { writeJson } = await import("../files/durable-files.ts");
    await writeJson(this.#path, this.#state);
  }
}
