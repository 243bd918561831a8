/** Try-out chats. They live in memory, one for each persona and casting, and are never saved. */

import { create } from "zustand";
import type { ChatReply } from "../../shared/ipc/models.ts";
import { lensFor, siteOfLens } from "../../shared/lenses/platform-fields.ts";
import type { ChatTurn, Conversation } from "../../shared/llm/chat.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { invoke, onEvent } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { usePromptStyles } from "../preview/prompt-style.ts";
import { useShelf } from "../shelf/shelf-store.ts";
import { stopJob } from "./models-store.ts";

export type Answer = Omit<ChatReply, "ending"> & { job: string; ending?: ChatReply["ending"] };

export interface Exchange {
  prompt: string;
  answer: Answer;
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

/** Asks for the answer to `prompt` after the chat so far, and reports it at once and then as it grows. */
export async function streamAnswer(
  id: string,
  prompt: string,
  withBoard: boolean,
  onAnswer: (answer: Answer) => void,
): Promise<void> {
  const { draft } = useDraft.getState();
  if (!draft) return;
  const { playedBy, partner, context, exchanges } = chatOf(id);
  const history = exchanges[playedBy].flatMap((exchange): ChatTurn[] => [
    { role: "user", content: exchange.prompt },
    { role: "assistant", content: exchange.answer.text },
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

/** `fallback` is the text that stays if this attempt fails with none of its own. */
function ask(id: string, prompt: string, fallback = ""): Promise<void> {
  const { playedBy, withBoard } = chatOf(id);
  let isListed = false;
  return streamAnswer(id, prompt, withBoard, (latest) => {
    const answer = latest.ending && !latest.text ? { ...latest, text: fallback } : latest;
    changeExchanges(id, playedBy, (old) =>
      isListed
        ? old.map((exchange) => (exchange.answer.job === answer.job ? { prompt, answer } : exchange))
        : [...old, { prompt, answer }],
    );
    isListed = true;
  });
}

export function send(id: string): void {
  const prompt = chatOf(id).unsent.trim();
  if (!prompt) return;
  changeChat(id, { unsent: "" });
  void ask(id, prompt);
}

export function retry(id: string): void {
  const { playedBy, exchanges } = chatOf(id);
  const last = exchanges[playedBy].at(-1);
  if (!last) return;
  changeExchanges(id, playedBy, (old) => old.slice(0, -1));
  void ask(id, last.prompt, last.answer.text);
}

export function clearChat(id: string): void {
  const { playedBy, exchanges } = chatOf(id);
  const last = exchanges[playedBy].at(-1);
  if (last) stopJob(last.answer.job);
  changeExchanges(id, playedBy, () => []);
}
