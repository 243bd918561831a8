export function BoardDescription(): null {
  return null;
}
