/** For formats that store a canonical body as it is: Hoplight's, and our own card. */
import { bodyFrom } from "../../shared/persona/body-fields.ts";
import type { PersonaBody } from "../../shared/persona/persona.ts";
import type { Wire } from "../carriers/wire.ts";
import { readColor, readSwatches } from "./card-fields.ts";
import { readSections } from "./sections.ts";

export function readCanonicalBody(body: Wire): PersonaBody {
  const text = (path: string): string | undefined => body.get(...path.split(".")).text();
  const pronoun = (form: string): string => text(`identity.pronounSet.${form}`) ?? "";
  return bodyFrom({
    name: text("name"),
    brief: text("brief"),
    content: text("content"),
    ...readSections(body.get("sections")),
    sectionOrder: body.get("sectionOrder").words(),
    traits: body.get("traits").words(),
    "identity.tagline": text("identity.tagline"),
    "identity.age": text("identity.age"),
    "identity.height": text("identity.height"),
    "identity.pronouns": text("identity.pronouns"),
    "identity.pronounSet": {
      subjective: pronoun("subjective"),
      objective: pronoun("objective"),
      possessive: pronoun("possessive"),
      ...(pronoun("standalone") && { standalone: pronoun("standalone") }),
      ...(pronoun("reflexive") && { reflexive: pronoun("reflexive") }),
    },
    "presentation.signatureColor": readColor(body.get("presentation", "signatureColor")),
    "presentation.colors": readSwatches(body.get("presentation", "colors")),
    "presentation.imageUrl": text("presentation.imageUrl"),
    knowledgeRefs: body.get("knowledgeRefs").words(),
    rating: body.get("rating").choice({ "all-ages": "all-ages", mature: "mature", explicit: "explicit" }),
    "chatInjection.position": text("chatInjection.position")?.toLowerCase(),
    "chatInjection.depth": body.get("chatInjection", "depth").number(),
    "chatInjection.role": body
      .get("chatInjection", "role")
      .choice({ 0: "system", 1: "user", 2: "assistant" }),
    "chatInjection.wrapper": text("chatInjection.wrapper"),
    "attribution.creator": text("attribution.creator"),
    "attribution.version": text("attribution.version"),
    "attribution.createdAt": text("attribution.createdAt"),
    "attribution.source": text("attribution.source"),
  });
}
