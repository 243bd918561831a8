export function LibrarySettings(): null {
  return null;
}
