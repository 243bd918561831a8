/** Under Electron on Linux, sharp runs as WebAssembly, which is slow to start and to decode. */
export const IS_SHARP_WEBASSEMBLY = process.platform === "linux" && process.versions.electron !== undefined;
