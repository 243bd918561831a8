import { lazy, memo, type ReactElement, Suspense } from "react";
import styles from "./chat.module.css";

const ChatMarkdown = lazy(() => import("./chat-markdown.tsx"));

/** Memoised, so that a growing reply does not have the whole chat parsed again. */
export const ChatText = memo(function ChatText({ text }: { text: string }): ReactElement {
  const plain = (
    <p className={styles.text} dir="auto">
      {text}
    </p>
  );
  return (
    <Suspense fallback={plain}>
      <ChatMarkdown text={text} />
    </Suspense>
  );
});
