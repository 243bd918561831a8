import { memo, type ReactElement } from "react";
import { onDemand } from "../ui/on-demand.tsx";
import styles from "./chat.module.css";

function PlainText({ text }: { text: string }): ReactElement {
  return (
    <p className={styles.text} dir="auto">
      {text}
    </p>
  );
}

/** Memoised, so that a growing reply does not have the whole chat parsed again. */
export const ChatText = memo(onDemand(() => import("./chat-markdown.tsx"), PlainText));
