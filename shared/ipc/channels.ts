/** Apart from the tables, so that the preload does not have to bundle their schemas. */
export const CHANNELS = {
  call: "studio:call",
  event: "studio:event",
  /** The only channel that carries paths. The preload reads them from real `File` objects. */
  grant: "studio:grant",
} as const;
