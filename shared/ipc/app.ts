export const appCalls = {};

export type AppEvents = Record<never, never>;
