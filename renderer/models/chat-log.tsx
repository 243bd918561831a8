import { MessagesSquare } from "lucide-react";
import type { ReactElement } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { Notice } from "../ui/notice.tsx";
import styles from "./chat.module.css";
import { answerLast, changeReplies, useChat } from "./chat-store.ts";
import { ChatText } from "./chat-text.tsx";
import { RepliesView } from "./replies-view.tsx";

export function ChatLog({ id }: { id: string }): ReactElement {
  const { playedBy, partner, exchanges } = useChat(id);
  const name = useDraft((state) => state.draft?.body.name.trim()) || "this persona";
  const isSilenced = useDraft((state) => state.draft?.body.chatInjection?.position === "none");
  const variant = useDraft((state) => state.variant);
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
            {shown.map(({ id: exchangeId, prompt, replies }, index) => (
              <div key={exchangeId} className={styles.exchange}>
                <div className={styles.prompt}>
                  <bdi className={styles.speaker}>{asker}</bdi>
                  <ChatText text={prompt} />
                </div>
                <RepliesView
                  speaker={answerer}
                  replies={replies}
                  variant={variant}
                  onChange={(change) => changeReplies(id, playedBy, exchangeId, change)}
                  onRetry={index === shown.length - 1 ? () => answerLast(id) : undefined}
                />
              </div>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
