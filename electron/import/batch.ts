/** Files are stored in batches, so that the disk syncs many at once while the next are being read. */
export const BATCH = { files: 32, bytes: 48 * 1024 * 1024 };
