export const modelCalls = {};

export type ModelEvents = Record<never, never>;
