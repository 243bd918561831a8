/** The connections of this machine, and their tokens. Neither is in a backup: an address means nothing elsewhere. */
import { chmod, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { attemptAsync } from "es-toolkit";
import { z } from "zod";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { stored } from "../../shared/stored-schema.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type Connection, connection } from "../../shared/sync/connection.ts";
import { uuidOfHash } from "../../shared/uuid-of-hash.ts";
import { mapFiles, namesIn, writeJson } from "../files/durable-files.ts";
import { readIfSound } from "../library/stored-json.ts";
import type { Keyring } from "../llm/key-store.ts";

/** A token is for one address, so a connection whose address was edited by hand does not get it. */
const storedToken = stored({
  place: z.string(),
  token: z.string().optional(),
  encrypted: z.string().optional(),
});

/** The keyring may be in another process. */
export type TokenKeyring = {
  [Name in keyof Keyring]: (
    ...input: Parameters<Keyring[Name]>
  ) => ReturnType<Keyring[Name]> | Promise<ReturnType<Keyring[Name]>>;
};

export class Connections {
  readonly #folder: string;
  readonly #tokens: string;
  readonly #keyring: TokenKeyring | undefined;

  /** Only the window has a keyring. Without one, a token is in a folder that only its owner can open. */
  constructor(home: string, keyring?: TokenKeyring) {
    this.#folder = join(home, "settings", "connections");
    this.#tokens = join(home, "settings", "tokens");
    this.#keyring = keyring;
  }

  async list(): Promise<Connection[]> {
    const names = (await namesIn(this.#folder)).filter((name) => name.endsWith(".json"));
    const all = await mapFiles(names, (name) => readIfSound(join(this.#folder, name), connection.parse));
    return all
      .filter((each) => each !== undefined)
      .sort((a, b) => `${a.app}${a.place}`.localeCompare(`${b.app}${b.place}`));
  }

  /** By its id or the start of that, or by its app when there is one of those. */
  async find(typed: string): Promise<Connection> {
    const wanted = typed.trim().toLowerCase();
    const [match, ...others] = (await this.list()).filter(
      ({ id, app }) => wanted && (id.startsWith(wanted) || app === wanted),
    );
    if (match && !others.length) return match;
    if (match)
      throw new StudioError(
        "ambiguous",
        `${others.length + 1} connections fit "${typed}". Give more of the id.`,
      );
    throw new StudioError(
      "not-found",
      `No connection has the id "${typed}". "persona-studio connections" shows the ids.`,
    );
  }

  async add(found: Omit<Connection, "id">, token: string | undefined): Promise<Connection> {
    const { app, place, user } = found;
    const added = { id: uuidOfHash(sha256(JSON.stringify([app, place, user]))), ...found };
    if (token) {
      await mkdir(this.#tokens, { recursive: true });
      await chmod(this.#tokens, 0o700);
      const secret =
        this.#keyring && (await this.#keyring.isSecure())
          ? { encrypted: (await this.#keyring.encrypt(token)).toString("base64") }
          : { token };
      await writeJson(join(this.#tokens, `${added.id}.json`), { place, ...secret });
      await chmod(join(this.#tokens, `${added.id}.json`), 0o600);
    }
    await writeJson(join(this.#folder, `${added.id}.json`), added);
    return added;
  }

  /** One that this process cannot decrypt is the same as none. */
  async tokenOf({ id, place }: Connection): Promise<string | undefined> {
    const kept = await readIfSound(join(this.#tokens, `${id}.json`), storedToken.parse);
    if (kept?.place !== place) return undefined;
    const { token, encrypted } = kept;
    return encrypted
      ? ((await attemptAsync(async () => this.#keyring?.decrypt(Buffer.from(encrypted, "base64"))))[1] ??
          undefined)
      : token;
  }

  /** The window signed in, and this process has no keyring to read its token with. */
  async isTokenOutOfReach({ id }: Connection): Promise<boolean> {
    if (this.#keyring) return false;
    return Boolean((await readIfSound(join(this.#tokens, `${id}.json`), storedToken.parse))?.encrypted);
  }

  async forgetToken({ id }: Connection): Promise<void> {
    await rm(join(this.#tokens, `${id}.json`), { force: true });
  }

  async remove(gone: Connection): Promise<void> {
    await this.forgetToken(gone);
    await rm(join(this.#folder, `${gone.id}.json`), { force: true });
  }
}
