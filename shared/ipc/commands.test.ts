import { expect, test } from "vitest";
import { COMMAND_IDS, commandForKeys, shortcutLabel, shortcutOf } from "./commands.ts";

const press = (key: string, held: object) => ({
  key,
  ctrlKey: false,
  metaKey: false,
  shiftKey: false,
  altKey: false,
  ...held,
});

test("every shortcut leads back to its own command, on either kind of keyboard", () => {
  for (const id of COMMAND_IDS.filter(shortcutOf)) {
    const parts = shortcutOf(id)?.split("+") ?? [];
    const key = parts.at(-1) ?? "";
    const shiftKey = parts.includes("Shift");
    expect(commandForKeys(press(key, { ctrlKey: true, shiftKey }), false)).toBe(id);
    expect(commandForKeys(press(key, { metaKey: true, shiftKey }), true)).toBe(id);
  }
});

test("leaves AltGr letters and the macOS text bindings alone", () => {
  expect(commandForKeys(press("e", { ctrlKey: true }), false)).toBe("export");
  expect(commandForKeys(press("e", { ctrlKey: true, altKey: true }), false)).toBeUndefined();
  expect(commandForKeys(press("e", { ctrlKey: true }), true)).toBeUndefined();
});

test("writes a shortcut as each system does", () => {
  expect(shortcutLabel("redo", true)).toBe("⇧⌘Z");
  expect(shortcutLabel("redo", false)).toBe("Ctrl+Shift+Z");
});
