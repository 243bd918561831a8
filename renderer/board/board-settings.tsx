export function BoardSettings(): null {
  return null;
}
