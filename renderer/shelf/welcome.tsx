export function Welcome(): null {
  return null;
}
