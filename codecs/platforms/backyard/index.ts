/** Backyard's characters. Its files hold chats too, so only the character is cut out and kept. */
import { pick } from "es-toolkit";
import { bodyFrom } from "../../../shared/persona/body-fields.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { decodeText } from "../../carriers/bytes.ts";
import { parseJson } from "../../carriers/json-text.ts";
import { Wire } from "../../carriers/wire.ts";
import type { Account, Attachments, Codec, Extract, Platform } from "../../codec.ts";
import { jsonFile, safeStem } from "../../common/file-names.ts";
import { type Folder, fileAt, folderAt, takeAt } from "../../common/folder.ts";

const MANIFEST = "manifest.json";
const KEPT = [
  "aiName",
  "aiDisplayName",
  "aiPersona",
  "scenario",
  "firstMessage",
  "customDialogue",
  "loreItems",
];

const asPersona = (text: string): string =>
  text.replace(/(?<!\{)\{(character|user)\}(?!\})/gi, (_, who) =>
    /user/i.test(who) ? "{{char}}" : "{{user}}",
  );
const asCharacter = (text: string): string =>
  text.replace(/\{\{(char|user)\}\}/gi, (_, who) => (/user/i.test(who) ? "{character}" : "{user}"));

function lorebookOf(record: Wire, name: string): Attachments["lorebook"] {
  const entries = record
    .get("loreItems")
    .items()
    .map((item) => ({
      keys: (item.get("key").text() ?? "")
        .split(",")
        .map((key) => key.trim())
        .filter(Boolean),
      content: asPersona(item.get("value").text() ?? ""),
      enabled: true,
    }));
  return entries.length ? jsonFile(`${name} lore`, { name: `${name} lore`, entries }) : undefined;
}

const backyardCodec: Codec = {
  id: "backyard",
  label: "Backyard character",
  isCharacter: true,
  read: ({ root }) => {
    const record = root.get("character");
    if (!record.has("aiPersona")) return undefined;
    const name = record.get("aiName").trimmed() ?? record.get("aiDisplayName").trimmed() ?? "";
    const unswappedText = record.get("aiPersona").text() ?? "";
    const body = bodyFrom({ name, content: asPersona(unswappedText) });
    const lorebook = lorebookOf(record, name);
    return [{ key: "persona", record, draft: { body }, unswappedText, lorebook, readKeys: ["loreItems"] }];
  },
  values: (draft) => ({ aiName: draft.body.name, aiPersona: asCharacter(injectedText(draft)) }),
};

function cutOut(character: Record<string, unknown>): Extract {
  const name = safeStem(String(character.aiName ?? ""));
  return { file: jsonFile(`${name}.json`, { character: pick(character, KEPT) }) };
}

async function fromArchive(folder: Folder, path: string[]): Promise<Extract> {
  const bytes = await takeAt(folder, ...path);
  if (!bytes) throw new StudioError("incomplete", `It has no ${path.join("/")}.`);
  const record = new Wire(parseJson(decodeText(bytes)));
  const image = record.get("images").items()[0]?.get("path").text();
  return {
    ...cutOut({
      aiName: record.get("name").value,
      aiDisplayName: record.get("displayName").value,
      aiPersona: record.get("persona").text() ?? "",
      loreItems: record.get("loreItems").value,
    }),
    portrait: image ? await takeAt(folder, ...path.slice(0, -1), ...image.split("/")) : undefined,
  };
}

const backyardFiles: Account = {
  id: "backyard-archive",
  label: "Backyard archive or card",
  async entryPoints(folder) {
    const characters = (await fileAt(folder, MANIFEST)) && (await folderAt(folder, "characters"));
    const [first] = characters ? (await characters.list()).folders.values() : [];
    return first && (await fileAt(first, "character.json")) ? [[MANIFEST]] : [];
  },
  async extract({ root }, folder) {
    if (root.get("character").has("aiPersona"))
      return [cutOut(root.get("character").value as Record<string, unknown>)];
    const paths = root
      .get("characters")
      .items()
      .map((path) => path.text() ?? "");
    if (!paths.length || !paths.every((path) => path.endsWith("/character.json"))) return undefined;
    return Promise.all(paths.map((path) => fromArchive(folder, path.split("/"))));
  },
};

export const backyard: Platform = {
  id: "backyard",
  label: "Backyard",
  extensions: ["byaf"],
  codecs: [backyardCodec],
  accounts: [backyardFiles],
};
