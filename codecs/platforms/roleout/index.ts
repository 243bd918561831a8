import { bodyFrom } from "../../../shared/persona/body-fields.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Attachments, Codec, Payload, Platform } from "../../codec.ts";
import { stemOf } from "../../common/file-names.ts";
import { type Folder, folderAt } from "../../common/folder.ts";

function isRoleOut({ root, keyword }: Payload): boolean {
  // RisuAI uses the same chunk keyword, so only the keys tell them apart.
  if (root.has("spec", "personaPrompt") || !root.has("name")) return false;
  if (root.get("exportedBy").is("RoleOut") || keyword === "persona") return true;
  return keyword !== undefined && root.has("title") && root.has("content");
}

/** Chat bundles say `content`; single exports say `description`. */
const textKey = (record: Wire): string => (record.has("content") ? "content" : "description");

/** A batch zip keeps the book in a folder named like the picture; a single export, right beside it. */
async function lorebookBeside(folder: Folder, fileName: string): Promise<Attachments> {
  const own = await folderAt(folder, stemOf(fileName));
  const { files } = await (own ?? folder).list();
  const lorebook = [...files.values()].find(({ name }) => /\.json$/i.test(name));
  if (!lorebook || lorebook.name === fileName || (!own && files.size !== 2)) return {};
  lorebook.isTaken = true;
  return { lorebook: { name: stemOf(lorebook.name), bytes: await lorebook.read() } };
}

const roleOutCodec: Codec = {
  id: "roleout",
  label: "RoleOut persona",
  read: (payload) => {
    if (!isRoleOut(payload)) return undefined;
    const record = payload.root;
    const body = bodyFrom({
      name: record.get("name").text(),
      brief: record.get("title").text(),
      content: record.get(textKey(record)).text(),
    });
    return [
      { key: "persona", record, draft: { body }, portrait: fromBase64(record.get("avatarBase64").text()) },
    ];
  },
  values: (draft, record) => ({
    name: draft.body.name,
    title: draft.body.brief ?? "",
    [textKey(record)]: injectedText(draft),
  }),
  companions: (_row, folder, fileName) => lorebookBeside(folder, fileName),
};

export const roleout: Platform = { id: "roleout", label: "RoleOut", codecs: [roleOutCodec] };
