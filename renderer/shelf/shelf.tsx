export function Shelf(): null {
  return null;
}
