export function TryOutPanel(): null {
  return null;
}
