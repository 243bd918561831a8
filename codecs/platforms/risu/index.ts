import { bodyFrom, isFilled } from "../../../shared/persona/body-fields.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { compose } from "../../carriers/patch.ts";
import { makeCard, textChunk } from "../../carriers/png-text.ts";
import type { Codec, Platform, Target } from "../../codec.ts";

const risuCodec: Codec = {
  id: "risu",
  label: "RisuAI persona",
  read: ({ root: record }) => {
    if (!record.has("personaPrompt")) return undefined;
    const body = bodyFrom({
      name: record.get("name").text(),
      content: record.get("personaPrompt").text(),
      brief: record.get("note").text(),
    });
    return [{ key: "persona", record, draft: { body } }];
  },
  values: (draft) => ({
    name: draft.body.name,
    personaPrompt: injectedText(draft),
    note: draft.body.brief ?? "",
  }),
};

const risuPng: Target = {
  id: "risu-png",
  label: "RisuAI PNG",
  summary: "One picture for each persona, with the text inside.",
  lens: "risu",
  steps: [
    "In RisuAI, open Settings, then Persona.",
    "Press the plus button, choose Import, and pick the PNG.",
  ],
  subtitle: "brief",
  picture: { isRequired: true },
  ownFormats: [risuCodec.id],
  sameAs: { format: risuCodec.id, carrier: "png", extension: "_export.png" },
  refusal: (draft) => (isFilled(injectedText(draft)) ? undefined : "RisuAI refuses a persona with no text"),
  write: (personas) =>
    personas.map(({ draft, own, stem, picture }) => {
      const json = JSON.stringify(compose(own.value, risuCodec.values(draft, own)));
      return {
        name: `${stem}_export.png`,
        bytes: makeCard(picture as Uint8Array, [textChunk("persona", json)]),
      };
    }),
};

export const risu: Platform = {
  id: "risu",
  label: "RisuAI",
  codecs: [risuCodec],
  targets: [risuPng],
};
