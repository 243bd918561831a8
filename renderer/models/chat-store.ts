/** Try-out chats. They live in memory, one for each persona and casting, and are never saved. */

import { partition } from "es-toolkit";
import { create } from "zustand";
import { lensFor, siteOfLens } from "../../shared/lenses/platform-fields.ts";
import type { ChatTurn, Conversation } from "../../shared/llm/chat.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { offerUndo } from "../actions/offer-undo.ts";
import { invoke, onEvent } from "../bridge.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { goToPersona, useDraft } from "../editor/draft-store.ts";
import { showPane } from "../layout/layout-store.ts";
import { usePromptStyles } from "../preview/prompt-style.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { stopJob } from "./models-store.ts";
import {
  type Answer,
  jobOnShow,
  NO_REPLIES,
  type Replies,
  runningJob,
  saidBy,
  withAnswer,
} from "./replies.ts";

export interface Exchange {
  id: string;
  prompt: string;
  replies: Replies;
}

export interface Chat extends Pick<Conversation, "playedBy"> {
  partner: string;
  context: string;
  withBoard: boolean;
  /** What is typed and not yet sent. */
  unsent: string;
  exchanges: Record<Conversation["playedBy"], Exchange[]>;
}

const NEW_CHAT: Chat = {
  playedBy: "user",
  partner: "",
  context: "",
  withBoard: true,
  unsent: "",
  exchanges: { user: [], model: [] },
};

const useChats = create<Record<string, Chat>>(() => ({}));

const chatOf = (id: string): Chat => useChats.getState()[id] ?? NEW_CHAT;

export function useChat(id: string): Chat {
  return useChats((chats) => chats[id] ?? NEW_CHAT);
}

export function changeChat(id: string, changes: Partial<Chat>): void {
  useChats.setState({ [id]: { ...chatOf(id), ...changes } });
}

function changeExchanges(
  id: string,
  playedBy: Chat["playedBy"],
  change: (old: Exchange[]) => Exchange[],
): void {
  const { exchanges } = chatOf(id);
  changeChat(id, { exchanges: { ...exchanges, [playedBy]: change(exchanges[playedBy]) } });
}

export interface Question {
  prompt: string;
  /** A plain persona: the base, or what a variant comes to. */
  draft: PersonaDraft;
  withBoard: boolean;
  /** The exchanges that lead up to it. */
  after: Exchange[];
}

/** Asks for an answer in the chat's scene, and reports it at once and then as it grows. */
export async function streamAnswer(
  id: string,
  { prompt, draft, withBoard, after }: Question,
  onAnswer: (answer: Answer) => void,
): Promise<void> {
  const { playedBy, partner, context } = chatOf(id);
  const history = after.flatMap((exchange): ChatTurn[] => [
    { role: "user", content: exchange.prompt },
    { role: "assistant", content: saidBy(exchange.replies) },
  ]);
  history.push({ role: "user", content: prompt });

  const job = crypto.randomUUID();
  let answer: Answer = { job, text: "", board: "none" };
  const update = (changes: Partial<Answer>): void => {
    answer = { ...answer, ...changes };
    onAnswer(answer);
  };
  update({});
  const unsubscribe = onEvent("chat.text", (event) => {
    if (event.job === job) update({ text: answer.text + event.text });
  });
  const conversation = { playedBy, partner, context, history };
  const chosen = useShelf.getState().lens;
  const lens = siteOfLens(chosen) === undefined ? lensFor(chosen).id : chosen;
  const style = usePromptStyles.getState()[lens];
  await invoke("chat.reply", { job, id, draft, conversation, withBoard, lens, style })
    .finally(unsubscribe)
    .then(update, (error) => update({ ending: "failed", error: messageOf(error) }));
}

export function changeReplies(
  id: string,
  playedBy: Chat["playedBy"],
  exchangeId: string,
  change: (old: Replies) => Replies,
): void {
  changeExchanges(id, playedBy, (old) =>
    old.map((each) => (each.id === exchangeId ? { ...each, replies: change(each.replies) } : each)),
  );
}

/** Answers the chat's last message, for the first time or again. */
export function answerLast(id: string): void {
  const { playedBy, withBoard, exchanges } = chatOf(id);
  const [{ draft }, last] = [useDraft.getState(), exchanges[playedBy].at(-1)];
  if (!draft || !last || runningJob(last.replies)) return;
  const question = { prompt: last.prompt, draft, withBoard, after: exchanges[playedBy].slice(0, -1) };
  void streamAnswer(id, question, (answer) =>
    changeReplies(id, playedBy, last.id, (replies) => withAnswer(replies, answer, jobOnShow(last.replies))),
  );
}

export function send(id: string): void {
  const { playedBy, unsent } = chatOf(id);
  const prompt = unsent.trim();
  if (!prompt) return;
  changeChat(id, { unsent: "" });
  changeExchanges(id, playedBy, (old) => [...old, { id: crypto.randomUUID(), prompt, replies: NO_REPLIES }]);
  answerLast(id);
}

/** A reply that is still on its way is stopped where it stands. */
function stopped(exchange: Exchange): Exchange {
  const { replies } = exchange;
  const last = replies.answers.at(-1);
  if (!last || last.ending) return exchange;
  stopJob(last.job);
  return { ...exchange, replies: withAnswer(replies, { ...last, ending: "stopped" }) };
}

/** Undoing it puts the old messages back ahead of any that came since. */
export function clearChat(id: string): void {
  const { playedBy, exchanges } = chatOf(id);
  let cleared = exchanges[playedBy];
  function clear(): void {
    const [gone, staying] = partition(chatOf(id).exchanges[playedBy], (each) =>
      cleared.some((other) => other.id === each.id),
    );
    cleared = gone.map(stopped);
    changeExchanges(id, playedBy, () => staying);
  }
  clear();
  undoOrder.record(
    offerUndo("Cleared the chat.", {
      ids: [id],
      take(direction) {
        if (direction === "undo") changeExchanges(id, playedBy, (since) => [...cleared, ...since]);
        else clear();
        changeChat(id, { playedBy });
        goToPersona(id);
        showPane("try-out");
      },
    }),
  );
}
