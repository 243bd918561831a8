export function ModelSettings(): null {
  return null;
}
