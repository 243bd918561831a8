import type { CallName } from "./index.ts";

/**
 * What becomes of unsaved edits before a call: they are left to the autosave (`skip`), saved if that can be
 * done (`try`), or saved or else the call fails (`require`).
 */
export type Saving = "skip" | "try" | "require";

type Pattern = CallName | `${string}.*`;

/** Apart from the tables of calls, so that the page does not have to bundle their schemas. */
const EXCEPTIONS: Partial<Record<Pattern, Saving>> = {
  // These are the saving itself, and would wait for themselves.
  "persona.load": "skip",
  "persona.save": "skip",
  "persona.saveIfCurrent": "skip",
  "lorebook.load": "skip",
  "lorebook.save": "skip",
  "lorebook.patch": "skip",
  "draft.*": "skip",
  // These come with a keystroke or after every save, or must not wait.
  "app.*": "skip",
  "shelf.*": "skip",
  "models.*": "skip",
  "library.overview": "skip",
  "dailyBackup.status": "skip",
  "persona.opened": "skip",
  "lorebook.list": "skip",
  "lorebook.glance": "skip",
  "lorebook.search": "skip",
  "lorebook.test": "skip",
  "lorebook.preview": "skip",
  "portrait.thumbnailDrawn": "skip",
  "preview.build": "skip",
  "board.cancel": "skip",
  "import.cancel": "skip",
  "connections.state": "skip",
  "connections.typing": "skip",
  "connections.stop": "skip",
  // These would copy, send or replace a text other than the one on screen.
  "persona.duplicate": "require",
  "persona.trash": "require",
  "variants.*": "require",
  "lorebook.duplicate": "require",
  "lorebook.trash": "require",
  "lorebook.keep": "require",
  "lorebook.plan": "require",
  "lorebook.export": "require",
  "history.keep": "require",
  "library.restore": "require",
  "library.finishRestore": "require",
  "import.choose": "require",
  "merge.*": "require",
  "undo.*": "require",
  "connections.sync": "require",
  "connections.undo": "require",
  "export.*": "require",
  "export.reveal": "skip",
  "sillytavern.*": "require",
  "text.*": "require",
  "paste.copy": "require",
  "board.add": "require",
  "board.export": "require",
};

export function savingBefore(name: CallName): Saving {
  return EXCEPTIONS[name] ?? EXCEPTIONS[`${name.split(".")[0]}.*`] ?? "try";
}
