import { blockField, withBlocks } from "../../../shared/persona/blocks.ts";
import { bodyFrom, isFilled } from "../../../shared/persona/body-fields.ts";
import {
  injectedParts,
  injectedText,
  isBlockPart,
  textParts,
} from "../../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import type { Patch } from "../../carriers/patch.ts";
import { ANIMATIONS, dataUri, fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Filing, Row } from "../../codec.ts";
import { stemOf } from "../../common/file-names.ts";
import { ALT_LIST, altValues, readBlocks, SCENARIO, scenarioOf } from "./blocks.ts";

export const ENVELOPE_TYPE = "marinara_persona";

/** The lines that Marinara sends when RPG stats are switched on. */
export function rpgAttributes(record: Wire): string {
  const stats = record.get("personaStats").decoded().get("rpgStats");
  if (!stats.get("enabled").flag()) return "";
  const level = (name: string | undefined, pool: Wire): string =>
    `${name}: ${pool.get("value").text()}/${pool.get("max").text()}`;
  const pools = stats
    .get("pools")
    .items()
    .map((pool) => level(pool.get("name").text(), pool));
  const hp = stats.get("hp");
  // 1.5.8, whose records have none of these keys, sends only the maximum.
  const isLater = record.has("creatorNotes", "versioningEnabled", "phoneticName");
  if (!pools.length && hp.isObject) pools.push(isLater ? level("HP", hp) : `Max HP: ${hp.get("max").text()}`);
  const attributes = stats
    .get("attributes")
    .items()
    .map((item) => `${item.get("name").text()}: ${item.get("value").text()}`);
  return [...pools, attributes.join(", ")].filter(Boolean).join("\n");
}

function otherPictures(record: Wire): Row["portraits"] {
  const roles = { sprites: "emotion", gallery: "other" } as const;
  return Object.entries(roles).flatMap(([key, role]) =>
    record
      .get(key)
      .items()
      .flatMap((item) => {
        const bytes = fromBase64(item.get("data").text());
        return bytes ? { role, label: stemOf(item.get("filename").text() ?? ""), bytes } : [];
      }),
  );
}

function readRow(record: Wire): Row {
  const body = bodyFrom({
    name: record.get("name").text(),
    content: record.get("description").text(),
    brief: record.get("comment").trimmed(),
    "sections.appearance": record.get("appearance").text(),
    "sections.personality": record.get("personality").text(),
    "sections.history": record.get("backstory").text(),
    "attribution.creator": record.get("creator").text(),
    "attribution.version": record.get("personaVersion").text(),
    "attribution.source": "marinara",
  });
  const createdAt = record.get("metadata", "createdAt").or(record.get("createdAt")).trimmed();
  const extras = [{ label: "RPG stats", text: rpgAttributes(record) }];
  return {
    key: "persona",
    // Exports carry no id, and personas that were imported together can share a time of creation.
    sourceId: createdAt ?? record.get("id").trimmed(),
    isIdWeak: createdAt !== undefined,
    record,
    draft: { body: withBlocks(body, readBlocks(record)) },
    blockSlots: record.has(ALT_LIST) ? "any" : [SCENARIO.id],
    portraits: otherPictures(record),
    portrait: fromBase64(record.get("avatar").or(record.get("avatarBase64")).text()),
    extras: extras.filter(({ text }) => isFilled(text)),
    readKeys: ["tags"],
    filing: { tags: record.get("tags").words() },
  };
}

const OWN_FIELDS = ["sections.appearance", "sections.personality", "sections.history"];

function values(draft: PersonaDraft, record: Wire): Patch {
  const { body } = draft;
  const { sections } = injectedParts(draft);
  const scenario = scenarioOf(body, record);
  const others = (body.blocks ?? []).filter((block) => block !== scenario && !block.outlet);
  const prose = injectedText(draft, (part) => isBlockPart(part) || OWN_FIELDS.includes(part.field));
  // With no list, they go where Marinara itself would put them: after the description, each on a line, untrimmed.
  const sent = record.has(ALT_LIST) ? [] : textParts(draft).map(({ field }) => field);
  const folded = others
    .filter(({ id, text }) => sent.includes(blockField(id)) && isFilled(text))
    .map(({ text }) => text);
  return {
    name: body.name,
    comment: body.brief ?? "",
    creator: body.attribution?.creator ?? "",
    personaVersion: body.attribution?.version ?? "",
    description: [...(prose ? [prose] : []), ...folded].join("\n"),
    personality: sections?.personality ?? "",
    scenario: scenario?.text ?? "",
    backstory: sections?.history ?? "",
    appearance: sections?.appearance ?? "",
    ...(record.has(ALT_LIST) && altValues(others, record)),
  };
}

/** A file holds the list as JSON inside a string; the API and some exports hold it as it is. */
export function filingValues({ tags = [] }: Filing, record?: Wire): Patch {
  return { tags: Array.isArray(record?.get("tags").value) ? tags : JSON.stringify(tags) };
}

/** A crop belongs to the picture that it was made on. */
export function avatarValues(picture: Uint8Array | undefined, record: Wire): Patch {
  return { avatar: picture && dataUri(picture), ...(record.has("avatarCrop") && { avatarCrop: "" }) };
}

export const envelopeCodec: Codec = {
  id: "marinara",
  label: "Marinara persona",
  read: ({ root }) =>
    root.get("type").is(ENVELOPE_TYPE) && root.get("data").isObject ? [readRow(root.get("data"))] : undefined,
  values,
  filingValues,
  portraitValues: avatarValues,
  animations: ANIMATIONS,
};

/** The compatible export, a profile's row, and the API's object. Marinara drops an avatar in any of them. */
export const flatRowCodec: Codec = {
  id: "marinara-row",
  label: "Marinara compatible export or row",
  read: ({ root }) => {
    const isRow =
      root.get("extensions", "marinara").isObject || root.has("nameColor", "boxColor", "personaStats");
    return isRow && !root.has("spec", "first_mes") ? [readRow(root)] : undefined;
  },
  values,
  filingValues,
};
