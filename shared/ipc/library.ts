export const libraryCalls = {};

export type LibraryEvents = Record<never, never>;
