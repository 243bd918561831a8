import { join } from "node:path";
import { expect, it } from "vitest";
import { filesHolding, filesUnder, scratchFolder } from "../library/testing/scratch-library.ts";
import { KeyStore } from "./key-store.ts";

const server = { provider: "compatible", baseUrl: "http://127.0.0.1:1/v1" } as const;
const scramble = (bytes: Buffer) => Buffer.from(bytes.map((byte) => byte ^ 0x55));
const keyring = {
  isSecure: () => true,
  encrypt: (text) => scramble(Buffer.from(text)),
  decrypt: (bytes) => scramble(bytes).toString(),
};
const storeIn = (folder, changes = {}) => new KeyStore(join(folder, "keys.json"), { ...keyring, ...changes });

it("keeps a key encrypted across a restart, until it is forgotten", async () => {
  const folder = scratchFolder();
  await storeIn(folder).set(server, "sk-secret");
  expect(filesHolding(folder, "sk-secret")).toEqual([]);
  expect(await storeIn(folder).get(server)).toBe("sk-secret");
  await storeIn(folder).forget(server);
  expect(await storeIn(folder).sourceOf(server, {})).toEqual({ kind: "none" });
});

it("writes nothing where there is no real keyring", async () => {
  const folder = scratchFolder();
  const keys = storeIn(folder, { isSecure: () => false });
  await keys.set(server, "sk-secret");
  expect([await keys.get(server), await keys.sourceOf(server, {})]).toEqual([
    "sk-secret",
    { kind: "memory" },
  ]);
  expect(filesUnder(folder)).toEqual([]);
});

it("gives a key to no other server", async () => {
  const keys = storeIn(scratchFolder());
  await keys.set(server, "sk-secret");
  expect(await keys.get({ ...server, baseUrl: "http://127.0.0.1:2/v1" })).toBeUndefined();
});

it("keeps the old key when the keyring refuses the new one", async () => {
  const folder = scratchFolder();
  await storeIn(folder).set(server, "sk-old");
  const encrypt = () => {
    throw new Error("The keyring is locked.");
  };
  await expect(storeIn(folder, { encrypt }).set(server, "sk-new")).rejects.toThrow("locked");
  expect(await storeIn(folder).get(server)).toBe("sk-old");
});

it("keeps both of two keys that are saved at once", async () => {
  const keys = storeIn(scratchFolder());
  const other = { ...server, baseUrl: "http://127.0.0.1:2/v1" };
  await Promise.all([keys.set(server, "sk-one"), keys.set(other, "sk-two")]);
  expect([await keys.get(server), await keys.get(other)]).toEqual(["sk-one", "sk-two"]);
});
