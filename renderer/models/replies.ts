/** Every attempt at answering one prompt, and which of them counts. */
import type { ChatReply } from "../../shared/ipc/models.ts";
import { splitThinking } from "../../shared/llm/thinking.ts";

/** It has no ending while it is on its way. */
export type Answer = Omit<ChatReply, "ending"> & { job: string; ending?: ChatReply["ending"] };

export interface Replies {
  answers: Answer[];
  shown: number;
  /** The last attempt broke off, so an earlier one is on show again. */
  fellBack?: boolean;
}

export const NO_REPLIES: Replies = { answers: [], shown: 0 };

const saidIn = (answer: Answer | undefined): string => splitThinking(answer?.text ?? "").answer;

/** What the reply on show says, without its thinking. */
export const saidBy = ({ answers, shown }: Replies): string => saidIn(answers[shown]);

export function runningJob(replies: Replies | undefined): string | undefined {
  const last = replies?.answers.at(-1);
  return last?.ending ? undefined : last?.job;
}

function worth(answer: Answer | undefined): number {
  if (!saidIn(answer)) return 0;
  return answer?.ending === "complete" ? 2 : 1;
}

/** Adds an attempt, or follows the one that is running. `before` is the job that was on show when it began. */
export function withAnswer({ answers: old, shown }: Replies, answer: Answer, before?: string): Replies {
  if (old.at(-1)?.job !== answer.job) {
    const answers = [...old.filter(({ text }) => text.trim()), answer];
    return { answers, shown: answers.length - 1 };
  }
  const answers = old.with(-1, answer);
  if (!answer.ending || shown !== answers.length - 1) return { answers, shown };
  const preferred = [...answers.filter(({ job }) => job === before), ...answers.toReversed()];
  const better = preferred.find((other) => worth(other) > worth(answer));
  return better ? { answers, shown: answers.indexOf(better), fellBack: true } : { answers, shown };
}

export const jobOnShow = (replies: Replies | undefined): string | undefined =>
  replies?.answers[replies.shown]?.job;
