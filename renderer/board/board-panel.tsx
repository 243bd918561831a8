export function BoardPanel(): null {
  return null;
}
