import { chunk } from "es-toolkit";
import type { NamedBytes } from "../../carriers/bytes.ts";
import { compose, type Patch } from "../../carriers/patch.ts";
import { pictureInfo } from "../../carriers/picture.ts";
import type { Outgoing, Target, WriteContext } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import {
  FILE_TYPE,
  laterPronounValues,
  metadataOf,
  NO_JSON_IMPORT,
  personasFileCodec,
  placementValues,
  recordCodec,
} from "./record.ts";

/** Lumiverse refuses a longer personas file as a whole. */
const MOST_PERSONAS_IN_A_FILE = 5000;

const secondsOf = ({ now }: WriteContext): number => Math.floor(now.getTime() / 1000);
const dayOf = ({ now }: WriteContext): string => now.toISOString().slice(0, 10);

/** Every column is written, because an archive row that lacks one is skipped without a word. */
function freshRecord({ draft, own, filing, isPictureChanged }: Outgoing, context: WriteContext): Patch {
  const staleCrop = isPictureChanged && { avatar_crop_image_id: undefined, original_image_id: undefined };
  return compose(
    { id: "", name: "", description: "" },
    own.value,
    recordCodec.values(draft, own),
    laterPronounValues(draft, own),
    {
      // An id that the account already has is skipped, never updated.
      id: context.newId(),
      user_id: "",
      avatar_path: null,
      image_id: isPictureChanged ? null : (own.get("image_id").text() ?? null),
      // A second default would take over from the user's own.
      is_default: false,
      is_narrator: own.get("is_narrator").flag() ?? false,
      folder: filing.folder ?? "",
      metadata: compose(metadataOf(own).value, placementValues(draft), staleCrop),
      created_at: own.get("created_at").number() ?? secondsOf(context),
      updated_at: secondsOf(context),
    },
  );
}

const COMMON = {
  lens: "lumiverse",
  subtitle: "identity.tagline",
  ownFormats: [personasFileCodec.id, recordCodec.id],
  isCombined: true,
  unused: ({ draft }) => {
    const { position = "prompt" } = draft.body.chatInjection ?? {};
    const outcome = position === "none" ? "sends the persona all the same" : "leaves the place to its preset";
    return position === "prompt"
      ? undefined
      : { label: "Placement", predicate: `is saved, but Lumiverse ${outcome}.` };
  },
} satisfies Partial<Target>;

export const personasFileTarget: Target = {
  ...COMMON,
  id: "lumiverse",
  label: "Lumiverse JSON",
  summary:
    "One JSON file without portraits, as Lumiverse exports it. To get personas into Lumiverse, use the archive.",
  caution: NO_JSON_IMPORT,
  steps: [
    "Export the Lumiverse archive instead, unless your build has an Import button in the Personas panel's batch mode.",
    "If it has, press that and pick the saved file.",
  ],
  write: (personas, context) =>
    chunk(personas, MOST_PERSONAS_IN_A_FILE).map((part, index) =>
      jsonFile(`lumiverse-personas-${dayOf(context)}${index ? `_${index + 1}` : ""}.json`, {
        type: FILE_TYPE,
        version: 1,
        exported_at: context.now.toISOString(),
        personas: part.map((persona) => freshRecord(persona, context)),
      }),
    ),
};

function tableFile(name: string, rows: Patch[]): NamedBytes {
  return {
    name: `database/${name}.ndjson`,
    bytes: Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join("")),
  };
}

function imageRow(png: Uint8Array, context: WriteContext): Patch & { id: string; filename: string } {
  const id = context.newId();
  const { width, height } = pictureInfo(png) ?? {};
  const file = {
    filename: `${id}.png`,
    original_filename: "avatar.png",
    mime_type: "image/png",
    byte_size: png.length,
  };
  return { id, ...file, width, height, has_thumbnail: 0, created_at: secondsOf(context) };
}

export const archiveTarget: Target = {
  ...COMMON,
  id: "lumiverse-archive",
  label: "Lumiverse archive",
  summary: "A personas-only .lvbak with portraits, which every build imports.",
  steps: [
    "In Lumiverse, open Settings, then data portability.",
    "Choose Import an archive, and pick the .lvbak file. The personas are added; nothing of yours is replaced.",
  ],
  picture: {},
  archiveName: (context) => `lumiverse-personas-${dayOf(context)}.lvbak`,
  write: (personas, context) => {
    const images = personas.map(
      ({ picture }) => picture && { bytes: picture, row: imageRow(picture, context) },
    );
    const rows = personas.map((persona, index) => {
      const record = freshRecord(persona, context);
      const image = images[index]?.row;
      return compose(record, {
        user_id: undefined,
        avatar_path: image?.filename ?? null,
        image_id: image?.id ?? null,
        is_default: 0,
        is_narrator: Number(record.is_narrator),
        metadata: JSON.stringify(record.metadata),
      });
    });
    const present = images.filter((image) => image !== undefined);
    const manifest = {
      schemaVersion: 1,
      producer: "lumiverse",
      exportedAt: secondsOf(context),
      archiveId: context.newId(),
    };
    // Entry names are allow-listed: any other file, even a README, fails the whole import.
    return [
      jsonFile("manifest.json", { ...manifest, ndjsonFormatVersion: 1 }),
      tableFile(
        "images",
        present.map(({ row }) => row),
      ),
      tableFile("personas", rows),
      ...present.map(({ row, bytes }) => ({ name: `files/images/${row.filename}`, bytes })),
    ];
  },
};
