import type { TemplateBody } from "./own-template.ts";

export interface Template {
  label: string;
  purpose: string;
  /** Square brackets mark what the writer replaces. */
  body: TemplateBody;
  firstPerson: TemplateBody;
}

export const TEMPLATES: readonly Template[] = [
  {
    label: "Quick sketch",
    purpose: "Three sentences, light on tokens",
    body: {
      content:
        "{{user}} is a [age]-year-old [occupation] from [place]. People first notice [one striking detail]. {{user}} wants [a goal], and will not [a line never crossed].",
    },
    firstPerson: {
      content:
        "I am a [age]-year-old [occupation] from [place]. People first notice [one striking detail]. I want [a goal], and I will not [a line never crossed].",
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
    firstPerson: {
      content: "I am [who you are, in one sentence].",
      sections: {
        appearance: "I have [hair], [eyes] and [a feature that people remember]. I usually wear [clothes].",
        body: "I am [height and build]. I move [how].",
        personality:
          "I am [two strengths], but [a flaw]. With strangers I am [manner]; under pressure I [reaction].",
        quirks: "When I am nervous, I [a habit]. I often say [a phrase].",
        history: "I grew up in [place]. Everything changed when [event]. Now I [present situation].",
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
    firstPerson: {
      content:
        "I am a [ancestry] [class], known in [region] for [a deed]. I am skilled at [two skills] and hopeless at [one]. I carry [weapon] and [keepsake].",
      sections: {
        appearance: "I wear [armour or robes], worn by [kind of travel]. I bear [a scar or sigil].",
        personality: "I live by [an ideal]. I cannot resist [a temptation].",
        history: "I left [home] after [event], and I still owe [someone] [a debt].",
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
    firstPerson: {
      content: "I live in [place] and spend the day [work or study]. {{char}} knows me from [where you met].",
      sections: {
        personality: "I light up about [interests]. I would rather not talk about [topic].",
        quirks: "I never start the day without [ritual].",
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
    firstPerson: {
      content:
        "I am the narrator, not a character. Nobody in the story can see or hear me. What I write is what happens next, or a direction for the scene. The tone is [tone] and the pace is [pace].",
    },
  },
];
