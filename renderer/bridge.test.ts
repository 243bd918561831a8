import { beforeEach, expect, it, vi } from "vitest";
import { unsaved } from "./documents/unsaved.ts";

const log = [];
const studio = { invoke: async (name) => ({ ok: true, value: log.push(name) }) };
vi.stubGlobal("window", { addEventListener() {}, studio });
vi.stubGlobal("navigator", { platform: "Linux" });
const { invoke } = await import("./bridge.ts");

beforeEach(() => {
  log.length = 0;
  unsaved.clear();
});

it("saves before a call, unless the call comes with typing", async () => {
  unsaved.add({ save: async () => void log.push("saved") });
  for (const name of ["shelf.page", "preview.build", "library.backUp", "export.save"]) await invoke(name);
  expect(log).toEqual(["shelf.page", "preview.build", "saved", "library.backUp", "saved", "export.save"]);
});

it("exports nothing stale when saving fails, but still backs up and frees space", async () => {
  unsaved.add({ save: () => Promise.reject(new Error("The disk is full.")) });
  await expect(invoke("export.save")).rejects.toThrow("The disk is full.");
  await invoke("library.backUp");
  await invoke("persona.purge");
  expect(log).toEqual(["library.backUp", "persona.purge"]);
});
