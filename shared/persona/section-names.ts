/** The order in which sections are compiled, whatever order they are displayed in. */
export const SECTION_NAMES = ["appearance", "body", "personality", "quirks", "history"] as const;
