/** Profiles hold chats, and backups hold API keys too. Only persona rows, their avatars and their lorebooks are taken. */

import { StudioError } from "../../../shared/studio-error.ts";
import { jsonSlicer } from "../../carriers/json-splice.ts";
import { fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Account, Extract, Payload } from "../../codec.ts";
import { safeStem } from "../../common/file-names.ts";
import { type Folder, fileAt, ifSound, takeAt } from "../../common/folder.ts";
import { readTable } from "../../common/tables.ts";
import { lorebooksByPersona } from "./profile-lorebooks.ts";

const PROFILE_FILE = "marinara-profile.json";

async function personaRows({ root, text }: Payload, folder: Folder): Promise<{ line: string; row: Wire }[]> {
  const table = root.get("data", "fileStorage", "tables", "personas");
  const tablePath = table.get("path").text();
  if (tablePath) {
    const file = await fileAt(folder, ...tablePath.split("/"));
    if (file) return readTable(file, root.warnings);
    throw new StudioError(
      "incomplete",
      `This profile keeps its personas in ${tablePath}, which is not beside it. Import the whole zip.`,
    );
  }
  // Later builds list each row twice; the first list is the one with the avatars.
  const listed = root.get("data", "personas").items();
  const slice = jsonSlicer(text);
  return (listed.length ? listed : table.items()).map((row) => ({ line: slice(row.path) ?? "", row }));
}

async function avatarOf(row: Wire, root: Wire, folder: Folder): Promise<Uint8Array | undefined> {
  const name = row.get("avatarPath").text()?.split("?")[0]?.split("/").at(-1);
  if (!name) return undefined;
  const stored = root
    .get("data", "fileStorage", "files")
    .items()
    .find((file) => file.get("path").is(`avatars/${name}`));
  return fromBase64(stored?.get("data").text()) ?? takeAt(folder, "avatars", name);
}

export const profile: Account = {
  id: "marinara-profile",
  label: "Marinara profile or backup",
  entryPoints: async (folder) => {
    // A loose profile among other files claims nothing: it is read like any of them.
    const { folders } = await folder.list();
    const isUnpacked = ["profile-tables", "avatars", "storage"].some((name) => folders.has(name));
    return isUnpacked && (await fileAt(folder, PROFILE_FILE)) ? [[PROFILE_FILE]] : [];
  },
  extract: async (payload, folder) => {
    if (!payload.root.get("type").is("marinara_profile")) return undefined;
    const extracts: Extract[] = [];
    const reading = lorebooksByPersona(payload.root, folder);
    const lorebooksOf = await ifSound("The table of lorebooks", payload.root.warnings, reading);
    for (const { line, row } of await personaRows(payload, folder)) {
      const file = { name: `${safeStem(row.get("name").text() ?? "")}.json`, bytes: Buffer.from(line) };
      extracts.push({
        file,
        lorebooks: lorebooksOf?.(row),
        portrait: await ifSound(
          `The portrait of ${row.get("name").text()}`,
          payload.root.warnings,
          avatarOf(row, payload.root, folder),
        ),
      });
    }
    return extracts;
  },
};
