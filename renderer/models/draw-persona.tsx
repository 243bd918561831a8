export function DrawPersona(): null {
  return null;
}
