/** Our shareable card: RoleCall's twin card for other apps, and the whole body in a chunk of our own. */

import { sha256 } from "../../carriers/bytes.ts";
import { STUDIO_KEYWORD } from "../../carriers/open.ts";
import { difference, type Patch } from "../../carriers/patch.ts";
import { dataUri, fromBase64 } from "../../carriers/picture.ts";
import { makeCard, textChunk } from "../../carriers/png-text.ts";
import type { Codec, Filing, Payload, Target } from "../../codec.ts";
import { cardDataValues, twinCard } from "../../common/card-fields.ts";
import { cardValues, readCardDraft } from "./card-draft.ts";
import { cardLorebookValues, cardSlot, readCardLorebooks } from "./lorebook.ts";

const CARD_VERSION = 1;

function filingValues({ tags, folder }: Filing): Patch {
  return { tags: tags?.length ? tags : undefined, folder };
}

const chunkNamed = (payloads: Payload[], keyword: string): Payload | undefined =>
  payloads.find((payload) => payload.keyword === keyword);

export const studioCardCodec: Codec = {
  id: "studio-card",
  label: "Persona Studio card",
  read: ({ root: record, keyword }, _carrier, siblings) => {
    if (keyword !== STUDIO_KEYWORD || !record.get("body").isObject) return undefined;
    const chara = chunkNamed(siblings, "chara");
    if (chara && sha256(chara.text) !== record.get("charaHash").text()) {
      record.warnings.add(
        "Another app has changed this card, so what that app wrote was read. Fields that only Persona Studio keeps were left out.",
      );
      return undefined;
    }
    const face = record.get("face");
    const filing = { tags: record.get("tags").words(), folder: record.get("folder").trimmed() };
    return [
      {
        key: "persona",
        sourceId: record.get("id").text(),
        record,
        draft: readCardDraft(record),
        blockSlots: "any",
        filing,
        lorebooks: readCardLorebooks(record),
        readKeys: ["tags", "folder", "lorebooks", "face"],
        ...(face.isObject && { hasFace: true, portrait: fromBase64(face.get("portrait").text()) }),
      },
    ];
  },
  values: cardValues,
  filingValues,
  animations: ["image/png"],
  editPayloads: (payloads, before, after, filing, isPictureChanged) => {
    const texts = new Map<Payload, string>();
    const changes = { ...difference(cardValues(before), cardValues(after)), ...filing };
    const [own, chara] = [chunkNamed(payloads, STUDIO_KEYWORD) as Payload, chunkNamed(payloads, "chara")];
    // A new portrait becomes the file's picture, and the old one must not stay inside.
    if (isPictureChanged && own.root.has("face")) changes.face = undefined;
    if (chara) {
      const data = chara.root.get("data");
      const text = chara.splice({
        data: difference(cardDataValues(before, data), cardDataValues(after, data)),
      });
      texts.set(chara, text);
      changes.charaHash = sha256(text);
    }
    return texts.set(own, own.splice(changes));
  },
};

export const cardPng: Target = {
  id: "card-png",
  label: "Persona Studio card",
  summary: "A PNG to share. Another studio gets every field; RoleCall reads it as a persona card.",
  lens: "full",
  steps: [
    "Drop the PNG on Persona Studio, or import it in RoleCall's persona library.",
    "Share it as a file: sites and chat apps that recompress pictures strip the persona out.",
  ],
  picture: { isRequired: true, animations: studioCardCodec.animations },
  holdsVariants: true,
  holdsOutlets: true,
  lorebookSlot: cardSlot,
  sameAs: { format: studioCardCodec.id, carrier: "png", extension: ".png" },
  write: (personas) =>
    personas.map(({ id, draft, filing, stem, picture, face, lorebooks }) => {
      const chara = JSON.stringify(twinCard(id, draft));
      const own = JSON.stringify({
        version: CARD_VERSION,
        id,
        charaHash: sha256(chara),
        ...cardValues(draft),
        ...filingValues(filing),
        ...cardLorebookValues(lorebooks),
        face: face && { portrait: picture && dataUri(picture) },
      });
      // `chara` goes first: Agnai decodes the first text chunk, whatever its keyword.
      const chunks = [textChunk("chara", chara), textChunk(STUDIO_KEYWORD, own)];
      return { name: `${stem}.png`, bytes: makeCard((face ?? picture) as Uint8Array, chunks) };
    }),
};
