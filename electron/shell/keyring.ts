import { safeStorage } from "electron";
import type { Keyring } from "../llm/key-store.ts";

export const systemKeyring: Keyring = {
  // With no keyring on Linux, Chromium "encrypts" with a password that everyone knows.
  isSecure: () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== "linux" || safeStorage.getSelectedStorageBackend() !== "basic_text"),
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (bytes) => safeStorage.decryptString(bytes),
};
