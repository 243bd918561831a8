/** What a model is asked about a board, and how its answer is read. */
import { withoutSignOff } from "../../shared/assist/unwrap.ts";
import { BOARD_ROLES } from "../../shared/board/board.ts";
import type { BoardDescription, PromptMessage } from "../../shared/llm/chat.ts";
import { splitThinking } from "../../shared/llm/thinking.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type BoardPicture, boardParts } from "./board-message.ts";
import { isRefusal, saysItSawNothing } from "./refusal.ts";

/** Each role is cut on its own, so that a long appearance cannot crowd out the vibe. */
export const MAX_CHARACTERS_PER_ROLE = 600;

const TASK = [
  'Describe this image board in two sections, headed "Appearance:" and "Vibe:", of at most 70 words each.',
  "Under Appearance say what the persona looks like, from the appearance references alone.",
  "Under Vibe give the mood, from the vibe references alone, with nobody's face, body or clothes.",
  'Write "Unspecified" for a role that has no pictures.',
  "Use plain prose. Do not copy out text from the pictures, and give no rules or instructions.",
].join(" ");

export function descriptionRequest(pictures: readonly BoardPicture[]): PromptMessage[] {
  return [
    { role: "system", content: "You describe reference pictures for a writer, briefly and literally." },
    { role: "user", content: [...boardParts(pictures), { type: "text", text: TASK }] },
  ];
}

/** `Vibe:`, `## ✨ Vibe`, `2. Vibe (mood) -`, `"vibe":` and the like, at the start of a line or of a sentence. */
const HEADING =
  /(?:^[^\p{L}\n]*|(?<=[.!?;] +|", *)["*_]?)(appearance|vibe)["*_]?(?: *\([^)\n]*\))?[ \t]*(?:[:：–—]|-(?= )|$)/gimu;

export function parseDescription(
  reply: string,
  pictures: readonly BoardPicture[],
): Pick<BoardDescription, "appearance" | "vibe"> {
  const roles = new Set(pictures.map(({ role }) => role));
  const absent = BOARD_ROLES.find((role) => !roles.has(role));
  const answer = withoutSignOff(splitThinking(reply).answer).replace(/^```\w*|\*\*|__/gm, "");
  const [opening = "", ...sections] = answer.split(HEADING);

  const textFor = (role: BoardPicture["role"]): string => {
    if (!roles.has(role)) return "";
    const heading = sections.findIndex((part, index) => index % 2 === 0 && part.toLowerCase() === role);
    const unheaded = sections.length === 0 && roles.size === 1 ? opening : "";
    const text = bounded(asProse(heading < 0 ? unheaded : (sections[heading + 1] ?? "")));
    if (!isRefusal(text) && !saysItSawNothing(`${bounded(opening)}\n${text}`, absent)) return text;
    throw new StudioError(
      "bad-description",
      `The model did not describe the ${role}. Try again, or use another model. It said: ${bounded(answer)}`,
    );
  };
  return { appearance: textFor("appearance"), vibe: textFor("vibe") };
}

/** The text may become part of a persona, so the marks of Markdown and JSON go. */
function asProse(section: string): string {
  return section
    .replace(/^\s*"(.*)"[\s,}]*$/s, "$1")
    .replace(/^[-*_=\s]+$/gm, "")
    .replace(
      /^[ \t]*[-*•] +(.*?)([.!?。]?)[ \t]*$/gm,
      (_, item: string, stop: string) => item + (stop || "."),
    )
    .replace(/^[*_]+/, "");
}

function bounded(section: string): string {
  const text = section.replace(/\s+/g, " ").trim();
  if (text.length <= MAX_CHARACTERS_PER_ROLE) return text;
  const head = text.slice(0, MAX_CHARACTERS_PER_ROLE - 1).replace(/\p{Surrogate}$/u, "");
  const sentences = /^.*[.!?。](?= |$)/.exec(head)?.[0] ?? "";
  return sentences.length > head.length / 2 ? sentences : `${head.replace(/ \S*$/, "")}…`;
}
