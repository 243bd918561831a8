import type { PersonaBody } from "../persona/persona.ts";

export interface Template {
  label: string;
  purpose: string;
  /** Square brackets mark what the writer replaces. */
  body: Pick<PersonaBody, "content" | "sections">;
}

export const TEMPLATES: readonly Template[] = [
  {
    label: "Quick sketch",
    purpose: "Three sentences, light on tokens",
    body: {
      content:
        "{{user}} is a [age]-year-old [occupation] from [place]. People first notice [one striking detail]. {{user}} wants [a goal], and will not [a line never crossed].",
    },
  },
  {
    label: "Full portrait",
    purpose: "A prompt in each of the five sections",
    body: {
      content: "{{user}} is [who they are, in one sentence].",
      sections: {
        appearance: "[Hair], [eyes] and [a feature that people remember]. Usually wears [clothes].",
        body: "[Height and build]. Moves [how].",
        personality: "[Two strengths], but [a flaw]. With strangers, [manner]; under pressure, [reaction].",
        quirks: "[A habit when nervous]. Often says [a phrase].",
        history: "Grew up in [place]. Everything changed when [event]. Now [present situation].",
      },
    },
  },
  {
    label: "Adventurer",
    purpose: "For fantasy and tabletop-style games",
    body: {
      content:
        "{{user}} is a [ancestry] [class], known in [region] for [a deed]. Skilled at [two skills]; hopeless at [one]. Carries [weapon] and [keepsake].",
      sections: {
        appearance: "[Armour or robes], worn by [kind of travel]. Bears [a scar or sigil].",
        personality: "Lives by [an ideal]. Cannot resist [a temptation].",
        history: "Left [home] after [event], and still owes [someone] [a debt].",
      },
    },
  },
  {
    label: "Everyday self",
    purpose: "For slice of life and companions",
    body: {
      content:
        "{{user}} lives in [place] and spends the day [work or study]. {{char}} knows {{user}} from [where they met].",
      sections: {
        personality: "Lights up about [interests]. Would rather not talk about [topic].",
        quirks: "Never starts the day without [ritual].",
      },
    },
  },
  {
    label: "Narrator",
    purpose: "Direct the story from outside it",
    body: {
      content:
        "{{user}} is the narrator, not a character. Nobody in the story can see or hear {{user}}. What {{user}} writes is what happens next, or a direction for the scene. The tone is [tone] and the pace is [pace].",
    },
  },
];
