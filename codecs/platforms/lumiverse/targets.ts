import { chunk, uniq, uniqBy } from "es-toolkit";
import type { Block } from "../../../shared/persona/persona.ts";
import type { NamedBytes } from "../../carriers/bytes.ts";
import { compose, type Patch } from "../../carriers/patch.ts";
import { pictureInfo } from "../../carriers/picture.ts";
import type { Outgoing, Target, WriteContext } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import { ownAddonValues, sharedAddonRow } from "./addons.ts";
import { archiveSlot, lorebookRows } from "./lorebook-rows.ts";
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

/** `shared` go into the archive's own table, and the rest with the persona. Those whose text we never had stay named. */
function addonValues({ draft: { body }, own }: Outgoing, shared: Block[]): Patch {
  const { blocks = [] } = body;
  const metadata = metadataOf(own);
  const named =
    typeof own.get("metadata").value === "string" ? [] : metadata.get("attached_global_addons").items();
  const attached = [
    ...named
      .filter((entry) => !blocks.some((block) => block.shared === entry.get("id").trimmed()))
      .map(({ value }) => value),
    ...shared.map((block) => ({ id: sharedAddonRow(block).id, enabled: block.enabled })),
  ];
  return {
    ...ownAddonValues(
      blocks.filter((block) => !shared.includes(block)),
      metadata,
    ),
    ...((attached.length || metadata.has("attached_global_addons")) && { attached_global_addons: attached }),
  };
}

const sharedBlocksOf = ({ draft }: Outgoing): Block[] =>
  draft.body.blocks?.filter(({ shared, outlet }) => shared && !outlet) ?? [];

/** Every column is written, because an archive row that lacks one is skipped without a word. */
function freshRecord(persona: Outgoing, context: WriteContext, shared: Block[] = []): Patch {
  const { draft, own, filing, isPictureChanged } = persona;
  const staleCrop = isPictureChanged && { avatar_crop_image_id: undefined, original_image_id: undefined };
  return compose(
    { id: "", name: "", description: "" },
    own.value,
    { ...recordCodec.values(draft, own), metadata: null },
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
      metadata: compose(
        metadataOf(own).value,
        placementValues(draft),
        addonValues(persona, shared),
        staleCrop,
      ),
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
  holdsOutlets: true,
  linksLorebooksById: true,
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
  summary: "An .lvbak of the personas with their portraits and lorebooks, which every build imports.",
  steps: [
    "In Lumiverse, open Settings, then data portability.",
    "Choose Import an archive, and pick the .lvbak file. The personas are added; nothing of yours is replaced.",
  ],
  picture: { takesWhole: true },
  lorebookSlot: archiveSlot,
  carriesLorebooks: true,
  archiveName: (context) => `lumiverse-personas-${dayOf(context)}.lvbak`,
  write: (personas, context) => {
    const imageOf = (
      bytes?: Uint8Array,
    ): { bytes: Uint8Array; row: ReturnType<typeof imageRow> } | undefined =>
      bytes && { bytes, row: imageRow(bytes, context) };
    const images = personas.map(({ picture, wholePicture }) => imageOf(wholePicture ?? picture));
    const crops = personas.map(({ picture, wholePicture }) => imageOf(wholePicture && picture));
    const times = { created_at: secondsOf(context), updated_at: secondsOf(context) };
    const addons = uniqBy(personas.flatMap(sharedBlocksOf).map(sharedAddonRow), ({ id }) => id);
    const books = new Map(
      uniq(personas.flatMap(({ lorebooks }) => lorebooks.map(({ written }) => written))).map((written) => [
        written,
        lorebookRows(written.back, times, context),
      ]),
    );
    const rows = personas.map((persona, index) => {
      const record = freshRecord(persona, context, sharedBlocksOf(persona));
      const crop = crops[index] && { avatar_crop_image_id: crops[index].row.id };
      const image = images[index]?.row;
      const book = persona.lorebooks[0] && books.get(persona.lorebooks[0].written)?.book;
      return compose(record, book && { attached_world_book_id: book.id }, {
        user_id: undefined,
        avatar_path: image?.filename ?? null,
        image_id: image?.id ?? null,
        is_default: 0,
        is_narrator: Number(record.is_narrator),
        metadata: JSON.stringify(compose(record.metadata, crop)),
      });
    });
    const present = [...images, ...crops].filter((image) => image !== undefined);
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
      ...Object.entries({
        global_addons: addons.map((row, index) => ({ ...row, sort_order: index, ...times })),
        world_books: [...books.values()].map(({ book }) => book),
        world_book_entries: [...books.values()].flatMap(({ entries }) => entries),
      }).flatMap(([name, table]) => (table.length ? tableFile(name, table) : [])),
      tableFile("personas", rows),
      ...present.map(({ row, bytes }) => ({ name: `files/images/${row.filename}`, bytes })),
    ];
  },
};
