export function OrganiseBar(): null {
  return null;
}
