import pLimit from "p-limit";
import { z } from "zod";
import type { KeySource } from "../../shared/ipc/models.ts";
import { baseUrlOf, type ServerChoice } from "../../shared/llm/providers.ts";
import { writeJson } from "../files/durable-files.ts";
import { readIfSound } from "../library/stored-json.ts";
import { keyVariableSet } from "./endpoint.ts";

/** The system's keyring. It is asked only when a key is saved or used, since asking may prompt the user. */
export interface Keyring {
  isSecure(): boolean;
  encrypt(text: string): Buffer;
  decrypt(bytes: Buffer): string;
}

/** A key belongs to one server, so that a change of address never sends it to another. */
function slotOf(server: ServerChoice): string {
  return `${server.provider} ${URL.parse(baseUrlOf(server))?.origin}`;
}

/** Keys typed into the window: encrypted on disk, or only in memory where there is no real keyring. */
export class KeyStore {
  readonly #path: string;
  readonly #keyring: Keyring;
  readonly #inMemory = new Map<string, string>();
  readonly #inTurn = pLimit(1);

  constructor(path: string, keyring: Keyring) {
    this.#path = path;
    this.#keyring = keyring;
  }

  async set(server: ServerChoice, key: string): Promise<void> {
    const slot = slotOf(server);
    const encrypted = this.#keyring.isSecure() ? this.#keyring.encrypt(key).toString("base64") : undefined;
    await this.#store(slot, encrypted);
    if (encrypted) this.#inMemory.delete(slot);
    else this.#inMemory.set(slot, key);
  }

  async get(server: ServerChoice): Promise<string | undefined> {
    const encrypted = (await this.#stored())[slotOf(server)];
    if (!encrypted) return this.#inMemory.get(slotOf(server));
    try {
      return this.#keyring.decrypt(Buffer.from(encrypted, "base64"));
    } catch {
      // Encrypted under another account or a keyring that is now locked: the same as having no key.
      return undefined;
    }
  }

  async forget(server: ServerChoice): Promise<void> {
    this.#inMemory.delete(slotOf(server));
    await this.#store(slotOf(server), undefined);
  }

  async sourceOf(server: ServerChoice, env: NodeJS.ProcessEnv): Promise<KeySource> {
    if (this.#inMemory.has(slotOf(server))) return { kind: "memory" };
    if (slotOf(server) in (await this.#stored())) return { kind: "encrypted" };
    const name = keyVariableSet(server, env);
    return name ? { kind: "variable", name } : { kind: "none" };
  }

  /** One file holds every server's key, so changes take turns. */
  #store(slot: string, encrypted: string | undefined): Promise<void> {
    return this.#inTurn(async () => {
      const stored = await this.#stored();
      if (stored[slot] !== encrypted) await writeJson(this.#path, { ...stored, [slot]: encrypted });
    });
  }

  async #stored(): Promise<Record<string, string>> {
    return (await readIfSound(this.#path, z.record(z.string(), z.string()).parse)) ?? {};
  }
}
