/** The names in a path, with the separators of any system. */
export function pathParts(path: string): string[] {
  return path.split(/[\\/]/).filter(Boolean);
}
