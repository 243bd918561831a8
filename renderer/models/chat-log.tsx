import { MessagesSquare } from "lucide-react";
import type { ReactElement } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { Notice } from "../ui/notice.tsx";
import { AnswerView } from "./answer-view.tsx";
import styles from "./chat.module.css";
import { retry, useChat } from "./chat-store.ts";

export function ChatLog({ id }: { id: string }): ReactElement {
  const { playedBy, partner, exchanges } = useChat(id);
  const name = useDraft((state) => state.draft?.body.name.trim()) || "this persona";
  const isSilenced = useDraft((state) => state.draft?.body.chatInjection?.position === "none");
  const shown = exchanges[playedBy];
  const [asker, answerer] = playedBy === "user" ? [name, partner || "Model"] : [partner || "You", name];

  return (
    <>
      {isSilenced && (
        <Notice tone="warning" className={styles.warning}>
          Placement is set to None, so the persona's text is not sent.
        </Notice>
      )}
      {shown.length === 0 ? (
        <EmptyState
          icon={MessagesSquare}
          title={playedBy === "user" ? `Speak as ${name}` : `Talk to ${name}`}
        >
          Each reply uses the persona as it stands, so you can edit and try again. The chat is not saved.
        </EmptyState>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <div className={styles.log} role="log" aria-label="Chat" tabIndex={0}>
          <div className={styles.turns}>
            {shown.map(({ prompt, answer }, index) => (
              <div key={String(index)} className={styles.exchange}>
                <div className={styles.prompt}>
                  <bdi className={styles.speaker}>{asker}</bdi>
                  <p className={styles.text} dir="auto">
                    {prompt}
                  </p>
                </div>
                <AnswerView
                  speaker={answerer}
                  answer={answer}
                  onRetry={index === shown.length - 1 ? () => retry(id) : undefined}
                />
              </div>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
