import { partition } from "es-toolkit";
import { withBlocks } from "../../../shared/persona/blocks.ts";
import { bodyFrom } from "../../../shared/persona/body-fields.ts";
import { injectedText, isBlockPart } from "../../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { pronounFormsOf, pronounSetFrom, pronounSetOf } from "../../../shared/persona/pronouns.ts";
import { spliceJson } from "../../carriers/json-splice.ts";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Filing, Row } from "../../codec.ts";
import { uniqueNames } from "../../common/file-names.ts";
import { refsFor } from "../../common/lorebooks.ts";
import { attachedValues, ownAddonValues, ownBlocks, sharedSwitches } from "./addons.ts";

export const FILE_TYPE = "lumiverse_personas";
const POSITIONS = { 0: "prompt", 1: "author_note_top", 2: "author_note_bottom", 4: "in_chat", 99: "none" };

/** An archive holds `metadata` as JSON inside a string. */
export const metadataOf = (record: Wire): Wire => record.get("metadata").decoded();

function readRow(record: Wire, key: string): Row {
  const metadata = metadataOf(record);
  const pronoun = (form: string): string => record.get(`${form}_pronoun`).text() ?? "";
  const isPlaced = ["position", "depth", "role"].some((name) => metadata.get(`description_${name}`).exists);
  const folder = record.get("folder").trimmed();
  const body = bodyFrom({
    name: record.get("name").text(),
    content: record.get("description").text(),
    "identity.tagline": record.get("title").trimmed(),
    "identity.pronounSet": pronounSetFrom({
      subjective: pronoun("subjective"),
      objective: pronoun("objective"),
      possessive: pronoun("possessive"),
      standalone: record.get("possessive_pronoun_standalone").text(),
      reflexive: pronoun("reflexive"),
    }),
    knowledgeRefs: [record.get("attached_world_book_id").trimmed() ?? []].flat(),
    "chatInjection.position": isPlaced
      ? (metadata.get("description_position").choice(POSITIONS) ?? "prompt")
      : undefined,
    "chatInjection.depth": metadata.get("description_depth").number(),
    "chatInjection.role": metadata.get("description_role").choice({ 0: "system", 1: "user", 2: "assistant" }),
    "attribution.source": "lumiverse",
  });
  return {
    key,
    sourceId: record.get("id").trimmed(),
    isDefault: record.get("is_default").flag(),
    record,
    draft: { body: withBlocks(body, ownBlocks(metadata)) },
    blockSlots: "any",
    sharedSwitches: sharedSwitches(metadata),
    readKeys: ["folder"],
    macroValues: {
      reflexive: record.get("reflexive_pronoun").trimmed(),
      standalone: record.get("possessive_pronoun_standalone").trimmed(),
    },
    filing: folder ? { folder } : undefined,
  };
}

export function placementValues({ body: { chatInjection } }: PersonaDraft): Patch {
  const position = Object.entries(POSITIONS).find(([, stop]) => stop === chatInjection?.position);
  return {
    description_position: chatInjection && Number(position?.[0] ?? 0),
    description_depth: chatInjection?.depth,
    description_role: chatInjection?.role,
  };
}

/** The two forms that later builds add. Where the set leaves one out, the record's own stands for the same set. */
export function laterPronounValues({ body }: PersonaDraft, record: Wire): Patch {
  const set = pronounSetOf(body);
  const isSameSet = (record.get("subjective_pronoun").text() ?? "") === (set?.subjective ?? "");
  const forms = set && pronounFormsOf(body);
  const value = (key: string, form: "reflexive" | "standalone"): Patch => {
    const own = isSameSet && record.has(key) ? (record.get(key).text() ?? "") : undefined;
    return { [key]: set?.[form] || (own ?? forms?.[form] ?? "") };
  };
  return {
    ...value("reflexive_pronoun", "reflexive"),
    ...value("possessive_pronoun_standalone", "standalone"),
  };
}

function values(draft: PersonaDraft, record: Wire): Patch {
  const { body } = draft;
  const pronouns = pronounSetOf(body);
  const encoded = record.get("metadata").value;
  const stored = metadataOf(record);
  // An archive's row has the shared add-ons beside it. Any other file can only name the ones that it named before.
  const [shared, own] = partition(
    body.blocks ?? [],
    ({ shared }) => shared !== undefined && (typeof encoded === "string" || shared in sharedSwitches(stored)),
  );
  const metadata = {
    ...placementValues(draft),
    ...ownAddonValues(own, stored),
    ...attachedValues(shared, stored),
  };
  return {
    name: body.name,
    description: injectedText(
      draft,
      (part) => isBlockPart(part) || (part.field === "identity.pronouns" && pronouns !== undefined),
    ),
    metadata: typeof encoded === "string" && stored.isObject ? spliceJson(encoded, metadata) : metadata,
    attached_world_book_id: refsFor("lumiverse", draft)[0] ?? null,
    title: body.identity?.tagline ?? "",
    subjective_pronoun: pronouns?.subjective ?? "",
    objective_pronoun: pronouns?.objective ?? "",
    possessive_pronoun: pronouns?.possessive ?? "",
    ...((record.exists ? record.has("reflexive_pronoun") : pronouns?.reflexive || pronouns?.standalone) &&
      laterPronounValues(draft, record)),
  };
}

const filingValues = ({ folder = "" }: Filing): Patch => ({ folder });

export const NO_JSON_IMPORT =
  "Neither Lumiverse 1.1.0 nor its staging build 1.1.2 can import this file. Export the Lumiverse archive instead.";

export const personasFileCodec: Codec = {
  id: "lumiverse-personas",
  label: "Lumiverse personas file",
  caution: NO_JSON_IMPORT,
  read: ({ root }) => {
    if (!root.get("type").is(FILE_TYPE)) return undefined;
    const unique = uniqueNames();
    const records = root
      .get("personas")
      .items()
      .filter((record) => record.isObject);
    return records.map((record) =>
      readRow(record, unique(record.get("id").trimmed() ?? record.get("name").text() ?? "")),
    );
  },
  values,
  filingValues,
};

export const recordCodec: Codec = {
  id: "lumiverse-record",
  label: "Lumiverse record",
  caution: "Lumiverse cannot import a record on its own. To bring it back, export the Lumiverse archive.",
  read: ({ root }) =>
    root.has("subjective_pronoun") ? [readRow(root, root.get("id").trimmed() ?? "persona")] : undefined,
  values,
  filingValues,
};
