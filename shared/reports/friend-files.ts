import type { PersonaTargetChoice } from "./export-plan.ts";

export const DESIGNED_CARD = "card-designed";
export const SHEET_PICTURE = "sheet-png";
export const SHEET_MARKDOWN = "sheet-md";

const FOR_A_FRIEND = { group: "Persona Studio", destination: "friend", isBest: false } as const;

/** What a persona of the library can be written as for people, beside the targets that apps read. */
export const FRIEND_FILES: readonly PersonaTargetChoice[] = [
  {
    ...FOR_A_FRIEND,
    id: DESIGNED_CARD,
    label: "Designed card",
    summary:
      "A PNG with the name, tagline and palette on it. Another studio gets every field, and the portrait without the lettering.",
    holdsVariants: true,
    isBest: true,
  },
  {
    ...FOR_A_FRIEND,
    id: SHEET_PICTURE,
    label: "Sheet as a picture",
    summary: "A page to read, in any chat. It holds what you see and nothing else.",
  },
  {
    ...FOR_A_FRIEND,
    id: SHEET_MARKDOWN,
    label: "Sheet as Markdown",
    summary: "The same page as text, for a forum, a wiki or a notes app.",
  },
];

export const isSheet = (target: string): boolean => target === SHEET_PICTURE || target === SHEET_MARKDOWN;
