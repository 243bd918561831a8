/** It stands apart from the schemas, which the page starts without. */
export function lorebookName({ name }: { name: string }): string {
  return name.trim() || "Untitled lorebook";
}
