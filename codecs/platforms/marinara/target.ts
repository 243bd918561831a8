import { compose, type Patch } from "../../carriers/patch.ts";
import { dataUri } from "../../carriers/picture.ts";
import { Wire } from "../../carriers/wire.ts";
import type { Target } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import { ALT_LIST } from "./blocks.ts";
import { lorebookTarget } from "./lorebook.ts";
import { avatarValues, ENVELOPE_TYPE, envelopeCodec, filingValues, flatRowCodec } from "./record.ts";

const BLANK = {
  name: "",
  comment: "",
  creator: "",
  personaVersion: "",
  description: "",
  personality: "",
  scenario: "",
  backstory: "",
  appearance: "",
  nameColor: "",
  dialogueColor: "",
  boxColor: "",
  personaStats: "",
  tags: "[]",
};

/** Keys of profiles and API responses that belong to one install. */
const LOCAL_KEYS = [
  "id",
  "avatarPath",
  "avatarBase64",
  "isActive",
  "characterSheetImageId",
  "createdAt",
  "updatedAt",
  "extensions",
  // Every importer drops this list, so those that are on go into the description instead.
  ALT_LIST,
];
/** The API gives these decoded, but a file holds the database's form: JSON inside a string. */
const ENCODED_KEYS = [
  "personaStats",
  "tags",
  "avatarCrop",
  "trackerCardColors",
  "savedStatusOptions",
  "convoBehavior",
];

function asFileRow(own: Wire): Patch {
  const decoded = ENCODED_KEYS.filter((key) => typeof own.get(key).value === "object");
  return compose(own.value, {
    ...Object.fromEntries(LOCAL_KEYS.map((key) => [key, undefined])),
    ...Object.fromEntries(
      decoded.map((key) => [key, own.get(key).exists ? JSON.stringify(own.get(key).value) : ""]),
    ),
  });
}

export const envelopeTarget: Target = {
  id: "marinara",
  label: "Marinara persona",
  summary:
    "A file for each persona, with the portrait inside. Marinara 1.5.8 takes only the name, texts and colours from it.",
  lens: "marinara",
  steps: [
    "In Marinara, open the Personas panel and press Import.",
    "Pick the saved files; the dialog takes many at once.",
    "In Marinara 1.5.8, add the portrait, brief, tags, stats and alternative descriptions by hand: its importer drops them.",
  ],
  subtitle: "brief",
  picture: { animations: envelopeCodec.animations },
  lorebookSlot: { target: lorebookTarget, isBeside: true, steps: lorebookTarget.steps },
  ownFormats: [envelopeCodec.id, flatRowCodec.id],
  sameAs: { format: envelopeCodec.id, carrier: "json", extension: ".marinara.json" },
  write: (personas, { now }) =>
    personas.map(({ draft, own, filing, stem, picture, isPictureChanged, isVariant }) => {
      const updatedAt = now.toISOString();
      const createdAt =
        (!isVariant && own.get("metadata", "createdAt").or(own.get("createdAt")).text()) || updatedAt;
      const avatar = isPictureChanged ? avatarValues(picture, own) : { avatar: picture && dataUri(picture) };
      const data = compose(
        BLANK,
        asFileRow(own),
        envelopeCodec.values(draft, new Wire(asFileRow(own))),
        filingValues(filing),
        avatar,
        {
          metadata: { createdAt, updatedAt },
        },
      );
      return jsonFile(
        `${stem}.marinara.json`,
        { type: ENVELOPE_TYPE, version: 1, exportedAt: updatedAt, data },
        0,
      );
    }),
};
