import { bodyFrom, isFilled } from "../../../shared/persona/body-fields.ts";
import {
  compileSections,
  injectedParts,
  injectedText,
  joinParagraphs,
  withoutCompiledSections,
} from "../../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { compose } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Codec, Target } from "../../codec.ts";
import { unwrap } from "../../common/card-fields.ts";
import { jsonFile } from "../../common/file-names.ts";
import { readSections, sectionValues } from "../../common/sections.ts";
import { ROLECALL_STEPS } from "./twin-card.ts";

function readDraft(record: Wire): PersonaDraft {
  const metadata = record.get("metadata");
  const body = bodyFrom({
    name: record.get("name").text(),
    brief: record.get("description").text(),
    content: record.get("content").text(),
    ...readSections(record.get("sections")),
    rating: metadata.get("content_rating").choice({ all_hours: "all-ages", after_dark: "explicit" }),
    "attribution.creator": metadata.get("creator").text(),
    "attribution.version": metadata.get("version").text(),
    "attribution.createdAt": metadata.get("created_at").text(),
    "attribution.source": metadata.get("source").text(),
  });
  const { content, sections } = body;
  // On this wire any content silences the sections, unless it merely ends with them.
  const overridesSections =
    sections && isFilled(content) && withoutCompiledSections(content, sections) === content;
  return { body, ...(overridesSections && { textMode: "content-only" }) };
}

export const rcpersonaCodec: Codec = {
  id: "rcpersona",
  label: "RoleCall rcpersona",
  read: ({ root }) => {
    const envelope = unwrap(root);
    const record = envelope.get("data");
    if (!envelope.get("spec").is("rolecall_persona") || !record.isObject) return undefined;
    return [{ key: "persona", record, draft: readDraft(record) }];
  },
  values: (draft, record) => {
    const { name, brief, sections, rating, attribution } = draft.body;
    // The sections go last and in RoleCall's order, so that they are known for what they are when it is read.
    const lead = injectedText(draft, ({ field }) => field.startsWith("sections."));
    const compiled = compileSections(injectedParts(draft).sections);
    // RoleCall compiles the sections when content is blank, so it can stay blank and never go stale.
    const staysBlank = !isFilled(lead) && !isFilled(record.get("content").value);
    return {
      name,
      description: brief ?? "",
      content: staysBlank ? "" : compiled ? joinParagraphs(lead, compiled) : lead,
      sections: sectionValues(sections),
      metadata: {
        creator: attribution?.creator,
        version: attribution?.version,
        created_at: attribution?.createdAt,
        content_rating: rating && (rating === "all-ages" ? "all_hours" : "after_dark"),
        source: attribution?.source,
      },
    };
  },
};

export const rcpersonaTarget: Target = {
  id: "rcpersona",
  label: "RoleCall rcpersona",
  summary: "RoleCall's envelope: keeps the credits, but no identity, colours or portrait.",
  lens: "rolecall",
  steps: ROLECALL_STEPS,
  subtitle: "brief",
  ownFormats: [rcpersonaCodec.id],
  sameAs: { format: rcpersonaCodec.id, carrier: "json", extension: ".rcpersona.json" },
  write: (personas) =>
    personas.map(({ draft, own, stem }) =>
      jsonFile(`${stem}.rcpersona.json`, {
        spec: "rolecall_persona",
        spec_version: "1.0",
        data: compose(own.value, rcpersonaCodec.values(draft, own)),
      }),
    ),
};
