import {
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions as Item,
  Menu,
} from "electron";
import type { Spelling } from "./spelling/spelling.ts";

const separator: Item = { type: "separator" };

/** macOS checks with the system's dictionaries, in any language. Elsewhere the preload asks ours. */
const usesSystemChecker = process.platform === "darwin";

async function correctionItems(
  window: BrowserWindow,
  spelling: Spelling,
  click: ContextMenuParams,
): Promise<Item[]> {
  const word = click.misspelledWord;
  if (!word) return [];
  const page = window.webContents;
  const suggestions = usesSystemChecker ? click.dictionarySuggestions : await spelling.suggestions(word);
  const learn = async (): Promise<void> => {
    if (usesSystemChecker) page.session.addWordToSpellCheckerDictionary(word);
    else await spelling.learn(word);
    // Writing the word again is the only way to have it checked afresh.
    page.replaceMisspelling(word);
  };
  return [
    ...suggestions.map((label) => ({ label, click: () => page.replaceMisspelling(label) })),
    ...(suggestions.length === 0 ? [{ label: "No Suggestions", enabled: false }] : []),
    { label: "Add to Dictionary", click: learn },
    separator,
  ];
}

async function itemsFor(
  window: BrowserWindow,
  spelling: Spelling,
  click: ContextMenuParams,
): Promise<Item[]> {
  if (!click.isEditable) return click.selectionText ? [{ role: "copy" }] : [];
  const { canCut, canCopy, canPaste } = click.editFlags;
  const spellingSwitch: Item = {
    label: "Check English Spelling",
    type: "checkbox",
    checked: await spelling.isEnabled(),
    click: ({ checked }) => spelling.setEnabled(checked),
  };
  return [
    ...(await correctionItems(window, spelling, click)),
    { role: "cut", enabled: canCut },
    { role: "copy", enabled: canCopy },
    { role: "paste", enabled: canPaste },
    { role: "selectAll" },
    ...(usesSystemChecker ? [] : [separator, spellingSwitch]),
  ];
}

/** The right-click menu of text. Where the page has a menu of its own, this one is never asked for. */
export function installTextMenu(window: BrowserWindow, spelling: Spelling): void {
  window.webContents.on("context-menu", async (_event, click) => {
    const items = await itemsFor(window, spelling, click);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, x: click.x, y: click.y });
  });
}
