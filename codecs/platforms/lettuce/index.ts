import { bodyFrom, isFilled } from "../../../shared/persona/body-fields.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { asBuffer } from "../../carriers/bytes.ts";
import { compose, type Patch } from "../../carriers/patch.ts";
import { dataUri, fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Platform, Target } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";

/** In LettuceAI, `title` is the name and `nickname` a private label. */
function readTexts(persona: Wire): { name?: string; content?: string; brief?: string } {
  return {
    name: persona.get("title").text(),
    content: persona.get("description").text(),
    brief: persona.get("nickname").text(),
  };
}

function textValues(draft: PersonaDraft): Patch {
  return { title: draft.body.name, description: injectedText(draft), nickname: draft.body.brief };
}

function inlineAvatar(png: Uint8Array | undefined): Patch | undefined {
  return (
    png && {
      type: "inline_base64",
      mimeType: "image/png",
      data: asBuffer(png).toString("base64"),
      url: undefined,
    }
  );
}

function createdAtOf({ body }: PersonaDraft): number | undefined {
  return Date.parse(body.attribution?.createdAt ?? "") || undefined;
}

function harm(draft: PersonaDraft): string | undefined {
  return isFilled(injectedText(draft))
    ? undefined
    : "LettuceAI's library page stops working once it holds a persona with no text";
}

const uecCodec: Codec = {
  id: "uec",
  label: "LettuceAI persona",
  read: ({ root: record }) => {
    if (!record.get("schema", "name").is("UEC") || !record.get("kind").is("persona")) return undefined;
    const payload = record.get("payload");
    const avatar = payload.get("avatar");
    const body = bodyFrom({
      ...readTexts(payload),
      "presentation.imageUrl": avatar.get("url").trimmed(),
      "attribution.createdAt":
        new Date(payload.get("createdAt").number() ?? Number.NaN).toJSON() ?? undefined,
      "attribution.source": record.get("meta", "source").trimmed(),
    });
    const portrait = fromBase64((avatar.isObject ? avatar.get("data") : avatar).text());
    return [{ key: "persona", sourceId: payload.get("id").trimmed(), record, draft: { body }, portrait }];
  },
  harm,
  values: (draft) => ({ payload: { ...textValues(draft), createdAt: createdAtOf(draft) } }),
  portraitValues: (png, record) => ({
    payload: {
      avatar: record.get("schema", "version").number() === 1 ? png && dataUri(png) : inlineAvatar(png),
    },
    app_specific_settings: { avatarCrop: undefined },
  }),
};

const legacyCodec: Codec = {
  id: "lettuce-legacy",
  label: "LettuceAI persona (older JSON)",
  read: ({ root: record }) => {
    const persona = record.get("persona");
    if (!persona.has("title") || persona.has("name", "spec")) return undefined;
    const portrait = fromBase64(record.get("avatarData").text());
    return [{ key: "persona", record, draft: { body: bodyFrom(readTexts(persona)) }, portrait }];
  },
  harm,
  values: (draft) => ({ persona: textValues(draft) }),
  portraitValues: (png) => ({ avatarData: png ? dataUri(png) : null }),
};

const uec: Target = {
  id: "uec",
  label: "LettuceAI card",
  summary: "A .uec file for each persona, with the portrait inside.",
  lens: "lettuce",
  steps: ["In LettuceAI, open your personas and choose Import.", "Pick the .uec file."],
  subtitle: "brief",
  picture: {},
  refusal: harm,
  ownFormats: [uecCodec.id],
  sameAs: { format: uecCodec.id, carrier: "json", extension: ".uec" },
  write: (personas, { now }) =>
    personas.map(({ id, draft, own, stem, picture, isVariant }) => {
      const url = draft.body.presentation?.imageUrl;
      const blank = {
        schema: {},
        kind: "persona",
        payload: { id },
        app_specific_settings: {},
        meta: {},
        extensions: {},
      };
      const card = compose(blank, own.value, uecCodec.values(draft, own), {
        schema: { name: "UEC", version: "2.0" },
        payload: {
          ...(isVariant && { id }),
          isDefault: false,
          avatar: inlineAvatar(picture) ?? (url && { type: "remote_url", url, data: undefined }),
        },
      });
      return jsonFile(`persona_${stem}_${now.toISOString().slice(0, 10)}.uec`, card);
    }),
};

export const lettuce: Platform = {
  id: "lettuce",
  label: "LettuceAI",
  extensions: ["uec"],
  codecs: [uecCodec, legacyCodec],
  targets: [uec],
};
