function unavailable(..._ids: unknown[]): never {
  throw new Error("Importing and exporting are not available yet.");
}

export {
  unavailable as addSamples,
  unavailable as copyText,
  unavailable as dragOut,
  unavailable as openExport,
};
