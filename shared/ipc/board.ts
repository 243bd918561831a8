export const boardCalls = {};

export type BoardEvents = Record<never, never>;
