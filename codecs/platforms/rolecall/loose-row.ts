import { injectionsForProfile } from "../../../shared/lenses/platform-fields.ts";
import { bodyFrom } from "../../../shared/persona/body-fields.ts";
import { contentWithBlocks } from "../../../shared/persona/injected-text.ts";
import type { PersonaBody } from "../../../shared/persona/persona.ts";
import { isMature } from "../../../shared/persona/rating.ts";
import { SECTION_NAMES } from "../../../shared/persona/section-names.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec } from "../../codec.ts";
import { pronounsValue, readColor, readSwatches, unwrap } from "../../common/card-fields.ts";
import { refsFor } from "../../common/lorebooks.ts";
import { readSections, sectionValues } from "../../common/sections.ts";

function readBody(record: Wire): PersonaBody {
  const details = record.get("details");
  const isPlaced = ["prefix", "position", "depth"].some((key) => details.get(`injection_${key}`).exists);
  return bodyFrom({
    name: record.get("name").text(),
    content: record.get("content").text(),
    brief: record.get("description").text(),
    ...readSections(details),
    sectionOrder: record.get("section_order").or(details.get("section_order")).words(),
    traits: details.get("traits").words(),
    "identity.tagline": details.get("tagline").trimmed() ?? details.get("title").trimmed(),
    "identity.age": details.get("age").text(),
    "identity.height": details.get("height").text(),
    "identity.pronouns": details.get("pronouns").text(),
    "presentation.signatureColor": readColor(details.get("signatureColor")),
    "presentation.colors": readSwatches(details.get("colors")),
    "presentation.imageUrl": record.get("image_url").trimmed(),
    knowledgeRefs: [details.get("lorebook_id").trimmed() ?? []].flat(),
    rating: record.get("is_after_dark").flag() ? "explicit" : "all-ages",
    "chatInjection.position": isPlaced
      ? (details.get("injection_position").trimmed()?.toLowerCase() ?? "character")
      : undefined,
    "chatInjection.depth": details.get("injection_depth").number(),
    "chatInjection.wrapper": details.get("injection_prefix").text(),
  });
}

/** A row of RoleCall's database, as found in library and story exports. */
export const looseRowCodec: Codec = {
  id: "rolecall-row",
  label: "RoleCall library row",
  read: ({ root }) => {
    const record = unwrap(root);
    const hasDetails = record
      .get("details")
      .has("signatureColor", "colors", "traits", "pronouns", ...SECTION_NAMES);
    if (!hasDetails || record.has("first_mes", "mes_example", "personality")) return undefined;
    return [
      { key: "persona", sourceId: record.get("id").trimmed(), record, draft: { body: readBody(record) } },
    ];
  },
  values: (draft, record) => {
    const { body } = draft;
    const { identity, presentation, chatInjection } = body;
    const stop = injectionsForProfile("rolecall").find(({ id }) => id === chatInjection?.position);
    return {
      name: body.name,
      description: body.brief ?? "",
      content: body.blocks ? contentWithBlocks(draft) : body.content,
      section_order: body.sectionOrder,
      is_after_dark: isMature(body),
      image_url: presentation?.imageUrl ?? null,
      details: {
        ...sectionValues(body.sections),
        traits: body.traits ?? [],
        tagline: identity?.tagline,
        age: identity?.age,
        height: identity?.height,
        pronouns: pronounsValue(body),
        signatureColor: presentation?.signatureColor && {
          hex: presentation.signatureColor,
          name: record.get("details", "signatureColor", "name").value ?? "",
        },
        colors: presentation?.colors,
        lorebook_id: refsFor("rolecall", draft)[0],
        injection_prefix: chatInjection?.wrapper,
        injection_position: stop?.id,
        injection_depth: chatInjection?.depth,
      },
    };
  },
};
