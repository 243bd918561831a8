export const portraitCalls = {};
