export function LibraryLayer(): null {
  return null;
}
