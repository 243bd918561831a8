import { afterEach, expect, test, vi } from "vitest";
import { Ffmpeg } from "./ffmpeg.ts";

vi.mock("node:os", async (original) => ({ ...(await original()), release: () => "22.6.0" }));
afterEach(() => vi.restoreAllMocks());

test("on macOS 13 the bundled tools say what they need, and the user's own are still tried", async () => {
  vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  await expect(new Ffmpeg().check()).rejects.toThrow("needs macOS 14");
  await expect(new Ffmpeg(import.meta.dirname).check()).rejects.toThrow("The folder chosen in Settings");
});
