import fc from "fast-check";
import { ALL_STOPS } from "../../shared/lenses/platform-fields.ts";
import { bodyFrom } from "../../shared/persona/body-fields.ts";
import { RATINGS, ROLES } from "../../shared/persona/persona.ts";
import { SECTION_NAMES } from "../../shared/persona/section-names.ts";

const AWKWARD = [
  '"',
  "\\",
  "\n",
  "\r\n",
  "\n\n",
  "\t",
  "$&",
  "{{user}}",
  "</b>",
  ": ",
  "#",
  "\u2028",
  "\0",
  "🦦",
  "عربى",
];

/** Text that trips escaping, starting and ending with a letter. */
export const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "grapheme", maxLength: 4 })), {
    maxLength: 6,
  })
  .map((parts) => `a${parts.join("")}z`);

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
/** Each text holds its field's name in capitals, so a test can see where it went. */
const marked = (field) => awkwardText.map((text) => `${field.toUpperCase()}_MARK ${text}`);

export const markedDraft = fc
  .record({
    name: awkwardText,
    brief: maybe(marked("brief")),
    content: marked("content"),
    ...Object.fromEntries(SECTION_NAMES.map((name) => [`sections.${name}`, maybe(marked(name))])),
    sectionOrder: maybe(fc.shuffledSubarray([...SECTION_NAMES], { minLength: 5 })),
    traits: maybe(fc.array(awkwardText, { maxLength: 3 })),
    "identity.tagline": maybe(awkwardText),
    "identity.age": maybe(fc.constantFrom("007", "thirty", "1e3")),
    "identity.pronouns": maybe(fc.constantFrom("she/her", "any")),
    "presentation.signatureColor": maybe(fc.constant("#336699")),
    knowledgeRefs: maybe(fc.uniqueArray(awkwardText, { maxLength: 2 })),
    rating: maybe(fc.constantFrom(...RATINGS)),
    "chatInjection.position": maybe(fc.constantFrom(...ALL_STOPS.map(({ id }) => id))),
    "chatInjection.depth": maybe(fc.nat(20)),
    "chatInjection.role": maybe(fc.constantFrom(...ROLES)),
    "attribution.creator": maybe(awkwardText),
  })
  .map((values) => ({ body: bodyFrom(values) }));

export const seeded = (numRuns) => ({ seed: 20_261_225, numRuns });
