import { compose, type Patch } from "../../carriers/patch.ts";
import { makeCard, textChunk } from "../../carriers/png-text.ts";
import type { Codec, Outgoing, Target } from "../../codec.ts";
import { cardDataValues, isTwinCard, readCardData, twinCard, unwrap } from "../../common/card-fields.ts";
import { jsonFile } from "../../common/file-names.ts";
import { unsentText } from "./prompt.ts";

export const twinCardCodec: Codec = {
  id: "rolecall-twin",
  label: "RoleCall persona card",
  read: ({ root }) => {
    const card = unwrap(root);
    if (!isTwinCard(card)) return undefined;
    const record = card.get("data");
    const rolecall = record.get("extensions", "rolecall");
    const rating = rolecall.get("is_after_dark").flag() ? "explicit" : "all-ages";
    const draft = { body: { ...readCardData(record), rating } } as const;
    return [{ key: "persona", sourceId: rolecall.get("id").trimmed(), record, draft }];
  },
  values: cardDataValues,
};

function cardFor({ id, draft, own, isVariant }: Outgoing): Patch {
  return compose(twinCard(id, draft, own), isVariant && { data: { extensions: { rolecall: { id } } } });
}

export const ROLECALL_STEPS = [
  "In RoleCall, open your persona library and choose Import.",
  "Pick the saved file.",
  "Set the placement and wrapper there: no RoleCall file carries them.",
];

export const rolecallPng: Target = {
  id: "rolecall-png",
  label: "RoleCall PNG card",
  summary: "The card that RoleCall itself exports, with the portrait.",
  lens: "rolecall",
  steps: ROLECALL_STEPS,
  unused: unsentText,
  picture: { isRequired: true },
  ownFormats: [twinCardCodec.id],
  sameAs: { format: twinCardCodec.id, carrier: "png", extension: ".png" },
  write: (personas) =>
    personas.map((persona) => {
      const { stem, picture } = persona;
      // The pixels are the portrait; RoleCall's PNG cards have no image URL.
      const card = compose(cardFor(persona), {
        data: { extensions: { rolecall: { image_url: undefined } } },
      });
      return {
        name: `${stem}.png`,
        bytes: makeCard(picture as Uint8Array, [textChunk("chara", JSON.stringify(card))]),
      };
    }),
};

export const rolecallJson: Target = {
  id: "rolecall-json",
  label: "RoleCall JSON card",
  summary: "The same card as text, with an image URL in place of the portrait.",
  lens: "rolecall",
  steps: ROLECALL_STEPS,
  unused: unsentText,
  ownFormats: [twinCardCodec.id],
  sameAs: { format: twinCardCodec.id, carrier: "json", extension: ".json" },
  write: (personas) => personas.map((persona) => jsonFile(`${persona.stem}.json`, cardFor(persona))),
};
