import { clamp } from "es-toolkit";
import { DEFAULT_DEPTH } from "../../../shared/lenses/platform-fields.ts";
import { withBlocks } from "../../../shared/persona/blocks.ts";
import { bodyFrom } from "../../../shared/persona/body-fields.ts";
import { injectedText, isBlockPart } from "../../../shared/persona/injected-text.ts";
import { type PersonaDraft, ROLES } from "../../../shared/persona/persona.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Row } from "../../codec.ts";
import { safeStem } from "../../common/file-names.ts";
import { takeAt } from "../../common/folder.ts";
import { refsFor } from "../../common/lorebooks.ts";
import { hasOwnText, pmeValues, readBlocks } from "./pme.ts";
import { pronounValues, readPronouns } from "./pronouns.ts";

export const AVATARS_FOLDER = "User Avatars";
export const WORLDS_FOLDER = "worlds";

export const worldPath = (name: string): string => `${WORLDS_FOLDER}/${name}.json`;

const DEEPEST = 9999;

/** 1 has been deprecated since SillyTavern 1.10, and acts as 0. */
const POSITIONS = {
  0: "prompt",
  1: "prompt",
  2: "author_note_top",
  3: "author_note_bottom",
  4: "in_chat",
  9: "none",
};

function readRow(root: Wire, key: string, name: Wire): Row {
  const record = root.get("persona_descriptions", key);
  const isDefault = root.get("default_persona").value === key;
  const pme = record.get("pme");
  const native = record.isObject ? record.get("description") : record;
  const body = bodyFrom({
    name: name.text(),
    content: (hasOwnText(pme) ? pme.get("local", "description").or(native) : native).text(),
    "identity.tagline": record.get("title").text(),
    "identity.pronounSet": readPronouns(record),
    knowledgeRefs: [record.get("lorebook").trimmed() ?? []].flat(),
    "chatInjection.position": record.get("position").choice(POSITIONS) ?? "prompt",
    "chatInjection.depth": record.get("depth").number(),
    "chatInjection.role": record.get("role").choice({ 0: "system", 1: "user", 2: "assistant" }),
  });
  return {
    key,
    sourceId: key,
    // Only a key with a time or one of our ids in it is unique.
    isIdWeak: !/^(\d{13}|studio-)/.test(key),
    isDefault,
    record,
    namePath: name.path,
    mentions: isDefault ? [root.get("default_persona").path] : [],
    draft: { body: withBlocks(body, readBlocks(pme)) },
    blockSlots: pme.isObject ? "any" : [],
  };
}

/** SillyTavern links a book by its file name, so any stored book can be linked, whichever app it came from. */
export function worldNames(draft: PersonaDraft): Map<string, string> {
  const own = refsFor("sillytavern", draft);
  const names = (draft.body.knowledgeRefs ?? []).flatMap((ref): [string, string][] => {
    const link = draft.lorebookRefs?.[ref];
    if (own.includes(ref)) return [[ref, link?.lorebook && /[\\/]/.test(ref) ? safeStem(ref) : ref]];
    return link?.lorebook ? [[ref, safeStem(link.name ?? ref)]] : [];
  });
  return new Map(names);
}

export const backupCodec: Codec = {
  id: "sillytavern-backup",
  label: "SillyTavern personas backup",
  read: ({ root }) => {
    const [names, descriptors] = [root.get("personas"), root.get("persona_descriptions")];
    if (!names.isObject || !root.has("persona_descriptions")) return undefined;
    // SillyTavern drops a description whose name is missing; here it gets a stand-in name instead.
    const nameless = descriptors.entries().filter(([key]) => !Object.hasOwn(names.value as object, key));
    const keys = [...names.entries(), ...nameless].map(([key]) => key);
    return keys.map((key) => readRow(root, key, names.get(key)));
  },
  values: (draft, record) => {
    const { identity, chatInjection, blocks = [] } = draft.body;
    const pme = record.get("pme");
    const description = injectedText(draft, (part) => pme.isObject && isBlockPart(part));
    const position = Object.entries(POSITIONS).find(([, stop]) => stop === chatInjection?.position);
    return {
      description,
      position: Number(position?.[0] ?? 0),
      depth: clamp(chatInjection?.depth ?? DEFAULT_DEPTH, 0, DEEPEST),
      role: ROLES.indexOf(chatInjection?.role ?? "system"),
      lorebook: [...worldNames(draft).values()][0] ?? "",
      title: identity?.tagline,
      ...pronounValues(draft.body),
      ...(pme.isObject && {
        pme: pmeValues(
          blocks.filter(({ outlet }) => !outlet),
          description,
          pme,
        ),
      }),
    };
  },
  companions: async ({ key, draft }, folder) => {
    const [name] = draft.body.knowledgeRefs ?? [];
    const bytes = name ? await takeAt(folder, WORLDS_FOLDER, `${name}.json`) : undefined;
    return {
      portrait: await takeAt(folder, AVATARS_FOLDER, key),
      lorebook: name && bytes ? { name, bytes, key: worldPath(name) } : undefined,
    };
  },
};
