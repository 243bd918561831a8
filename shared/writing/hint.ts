import type { PersonaDraft } from "../persona/persona.ts";

export interface Hint {
  id: string;
  message: string;
  fix?: { label: string; apply: (draft: PersonaDraft) => PersonaDraft };
}
