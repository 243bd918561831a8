import { throttle } from "es-toolkit";

const WHILE_TYPING_EVERY_MS = 1500;

/** Every document, of any kind, that holds an edit which is not on disk yet. */
export const unsaved = new Set<{ save(): Promise<void> }>();

/** Resolves once every edit is on disk. Rejects if one could not be saved, after the others have been. */
export async function saveAll(): Promise<void> {
  const saves = [...unsaved].map((document) => document.save());
  await Promise.allSettled(saves);
  await Promise.all(saves);
}

/** For following the library: a sync changes it many times a second, and typing comes first. */
export function rarelyWhileTyping(work: () => void): () => void {
  const rarely = throttle(work, WHILE_TYPING_EVERY_MS);
  return () => (unsaved.size ? rarely() : work());
}
