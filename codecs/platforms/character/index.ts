/** V1, V2, V3 and CHARX character cards. They are read as a persona only when the user asks. */

import { swapCharAndUser } from "../../../shared/lenses/macros.ts";
import { setField } from "../../../shared/persona/body-fields.ts";
import { injectedText, mapInjectedText } from "../../../shared/persona/injected-text.ts";
import type { PersonaBody } from "../../../shared/persona/persona.ts";
import { compose } from "../../carriers/patch.ts";
import { Wire } from "../../carriers/wire.ts";
import type { Attachments, Codec, Payload, Platform } from "../../codec.ts";
import { cardDataValues, isTwinCard, readCardData, unwrap } from "../../common/card-fields.ts";
import { iconEntries, iconValues, readIcon, readOtherPictures } from "./icon.ts";
import { characterBook } from "./lorebook.ts";

const CARD_KEYS = [
  "first_mes",
  "mes_example",
  "creator_notes",
  "system_prompt",
  "alternate_greetings",
  "scenario",
];
/** Pygmalion's names for the V1 fields. */
const OLD_KEYS = { name: "char_name", description: "char_persona", scenario: "world_scenario" };

function cardDataIn({ root, keyword }: Payload): Wire | undefined {
  const card = unwrap(root);
  if (isTwinCard(card)) return undefined;
  if (card.get("spec").is("chara_card_v2", "chara_card_v3")) return card.get("data").or(card);
  if (card.has("spec")) return undefined;
  const isV1 = card.has("name") && (card.has(...CARD_KEYS) || keyword === "chara");
  return isV1 || card.has(OLD_KEYS.name) ? card : undefined;
}

function withCredits(body: PersonaBody, record: Wire): PersonaBody {
  const created = new Date((record.get("creation_date").number() || Number.NaN) * 1000);
  let credited = setField(body, "attribution.creator", record.get("creator").trimmed());
  credited = setField(credited, "attribution.version", record.get("character_version").trimmed());
  return setField(credited, "attribution.createdAt", created.toJSON() ?? undefined);
}

function readLorebook(record: Wire, characterName: string): Attachments["lorebook"] {
  const lorebook = record.get("character_book");
  if (!lorebook.get("entries").items().length) return undefined;
  const name = lorebook.get("name").trimmed() ?? record.get("extensions", "world").trimmed();
  // Its entries speak of the character as {{char}} too.
  const swapped = JSON.stringify(
    lorebook.value,
    (_key, value) => (typeof value === "string" ? swapCharAndUser(value) : value),
    2,
  );
  return { name: name ?? `${characterName} lore`, bytes: Buffer.from(swapped) };
}

const characterCodec: Codec = {
  id: "character-card",
  label: "Character card",
  isCharacter: true,
  read: (payload) => {
    const record = cardDataIn(payload);
    if (!record) return undefined;
    const renamed = Object.entries(OLD_KEYS).map(([key, oldKey]) => [
      key,
      record.get(key).or(record.get(oldKey)).value,
    ]);
    const data = new Wire(compose(record.value, Object.fromEntries(renamed)), record.path, record.warnings);
    const unswapped = withCredits(readCardData(data), record);
    const body = mapInjectedText(unswapped, swapCharAndUser);
    const unswappedText = injectedText({ body: unswapped });
    const portrait = readIcon(record, payload.entries);
    const lorebook = readLorebook(record, body.name);
    return [
      {
        key: "persona",
        record,
        draft: { body },
        unswappedText,
        portrait,
        portraits: readOtherPictures(record, payload.entries),
        lorebook,
        readKeys: ["character_book"],
      },
    ];
  },
  portraitValues: iconValues,
  portraitEntries: iconEntries,
  values: (draft, record) => {
    const values = cardDataValues({ ...draft, body: mapInjectedText(draft.body, swapCharAndUser) }, record);
    const { creator = "", version = "" } = draft.body.attribution ?? {};
    if (!record.has(OLD_KEYS.name)) return { ...values, creator, character_version: version };
    return Object.fromEntries(Object.entries(OLD_KEYS).map(([key, oldKey]) => [oldKey, values[key]]));
  },
};

export const character: Platform = {
  id: "character",
  label: "character card",
  extensions: ["charx"],
  codecs: [characterCodec],
  lorebookDialects: [characterBook],
};
