import type { PersonaDraft } from "../../shared/persona/persona.ts";

/** The references that mean something on a platform: its own, and those that the user typed. */
export function refsFor(platform: string, { body, lorebookRefs }: PersonaDraft): string[] {
  return (body.knowledgeRefs ?? []).filter(
    (ref) => !lorebookRefs?.[ref] || lorebookRefs[ref].platform === platform,
  );
}
