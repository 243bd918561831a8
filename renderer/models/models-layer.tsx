export function ModelsLayer(): null {
  return null;
}
