import { bodyFrom, FIELD_PATHS, getField, setField } from "../../../shared/persona/body-fields.ts";
import { contentWithBlocks } from "../../../shared/persona/injected-text.ts";
import { ANIMATIONS, checkedPicture, dataUri, fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Platform, Row } from "../../codec.ts";
import { readCanonicalBody } from "../../common/body-wire.ts";
import { refsFor } from "../../common/lorebooks.ts";

const isDataUri = (text: string | undefined): boolean => text?.startsWith("data:") ?? false;

/** In Hoplight's own order: the file it imported, an upload, and a Lumiverse archive's avatar. */
function readPortrait(record: Wire): Uint8Array | undefined {
  const sources = record.get("original").or(record.get("escrow")).entries();
  const carriers = sources.map(([, source]) => source.get("sourceMedia"));
  const carrier = carriers.find((media) => media.get("mime").text()?.startsWith("image/"));
  const uris = [
    record.get("body", "media", "portrait", "ref"),
    record.get("body", "presentation", "imageUrl"),
  ];
  return fromBase64(carrier?.get("b64").text() ?? uris.map((uri) => uri.text()).find(isDataUri));
}

function readRow(record: Wire): Row {
  let body = readCanonicalBody(record.get("body"));
  if (isDataUri(body.presentation?.imageUrl)) body = setField(body, "presentation.imageUrl", undefined);
  const notes = record
    .get("notes")
    .items()
    .map((note) => ({
      id: note.get("id").text() ?? "",
      text: note.get("text").text() ?? "",
      at: note.get("at").text() ?? "",
      by: note.get("by").text(),
    }));
  return {
    key: "persona",
    // Hoplight's id is a slug of the name, so the time of its import has to tell namesakes apart.
    sourceId: record
      .get("original", "vaud-studio", "unmapped", "importedAt")
      .text()
      ?.concat(` ${record.get("id").text()}`),
    record,
    draft: { body },
    portrait: readPortrait(record),
    filing: notes.length ? { notes } : undefined,
  };
}

const hoplightCodec: Codec = {
  id: "hoplight",
  label: "Hoplight persona",
  read: ({ root }) =>
    root.get("kind").is("persona") && root.get("body").isObject ? [readRow(root)] : undefined,
  values: (draft) => {
    // Hoplight takes a file with a key that it does not know for corrupt.
    const { media: _media, ...known } = bodyFrom(
      Object.fromEntries(FIELD_PATHS.map((path) => [path, getField(draft.body, path)])),
    );
    const content = draft.body.blocks ? contentWithBlocks(draft) : known.content;
    return { body: setField({ ...known, content }, "knowledgeRefs", refsFor("hoplight", draft)) };
  },
  animations: ANIMATIONS,
  portraitValues: (picture) => ({
    body: {
      media: {
        portrait: picture && { role: "portrait", ref: dataUri(picture), mime: checkedPicture(picture).mime },
      },
    },
  }),
};

export const hoplight: Platform = { id: "hoplight", label: "Hoplight", codecs: [hoplightCodec] };
