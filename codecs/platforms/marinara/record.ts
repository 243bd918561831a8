import { bodyFrom, isFilled } from "../../../shared/persona/body-fields.ts";
import { compileSections, injectedParts, joinParagraphs } from "../../../shared/persona/injected-text.ts";
import type { PersonaDraft, PromptExtra } from "../../../shared/persona/persona.ts";
import type { Patch } from "../../carriers/patch.ts";
import { ANIMATIONS, dataUri, fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Filing, Row } from "../../codec.ts";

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
  if (!pools.length && stats.get("hp").isObject) pools.push(level("HP", stats.get("hp")));
  const attributes = stats
    .get("attributes")
    .items()
    .map((item) => `${item.get("name").text()}: ${item.get("value").text()}`);
  return [...pools, attributes.join(", ")].filter(Boolean).join("\n");
}

/** Marinara 1.5.8 appends the active ones to the description; later builds have removed them. */
export function altDescriptions(record: Wire): PromptExtra[] {
  const active = record
    .get("altDescriptions")
    .decoded()
    .items()
    .filter((item) => item.get("active").flag());
  return active.map((item) => ({
    label: `Alternative “${item.get("label").text() ?? ""}”`,
    text: item.get("content").text() ?? "",
  }));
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
  const extras = [
    ...altDescriptions(record),
    { label: "Scenario", text: record.get("scenario").text() ?? "" },
    { label: "RPG stats", text: rpgAttributes(record) },
  ];
  return {
    key: "persona",
    // Exports carry no id, and personas that were imported together can share a time of creation.
    sourceId: createdAt ?? record.get("id").trimmed(),
    isIdWeak: createdAt !== undefined,
    record,
    draft: { body },
    portrait: fromBase64(record.get("avatar").or(record.get("avatarBase64")).text()),
    extras: extras.filter(({ text }) => isFilled(text)),
    readKeys: ["scenario", "tags"],
    filing: { tags: record.get("tags").words() },
  };
}

function values(draft: PersonaDraft): Patch {
  const { body } = draft;
  const { content, sections } = injectedParts(draft);
  const homeless = compileSections(sections, ["body", "quirks"]);
  return {
    name: body.name,
    comment: body.brief ?? "",
    creator: body.attribution?.creator ?? "",
    personaVersion: body.attribution?.version ?? "",
    description: homeless ? joinParagraphs(content, homeless) : content,
    personality: sections?.personality ?? "",
    backstory: sections?.history ?? "",
    appearance: sections?.appearance ?? "",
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
