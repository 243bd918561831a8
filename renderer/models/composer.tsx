import { ArrowUp, Columns2, GitCompareArrows, Square } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { IconButton } from "../ui/button.tsx";
import { TextArea } from "../ui/inputs.tsx";
import styles from "./chat.module.css";
import { changeChat, send, useChat } from "./chat-store.ts";
import { BoardComparison, VariantComparison } from "./comparisons.tsx";
import { stopJob } from "./models-store.ts";
import { runningJob } from "./replies.ts";

export function Composer({ id, model }: { id: string; model: string }): ReactElement {
  const { unsent, playedBy, exchanges } = useChat(id);
  const hasBoard = useDraft((state) => Boolean(state.stored?.imagesDir));
  const hasVariants = useDraft((state) => Boolean(state.whole?.variants?.length));
  const [comparing, setComparing] = useState<"board" | "variants">();
  const running = runningJob(exchanges[playedBy].at(-1)?.replies);
  const close = (): void => setComparing(undefined);

  return (
    <div className={styles.composer}>
      <TextArea
        aria-label="Message"
        placeholder="Say something…"
        rows={2}
        value={unsent}
        onChange={(value) => changeChat(id, { unsent: value })}
        onKeyDown={(event) => {
          // Enter also confirms a word in a Japanese or Chinese input method.
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          if (!running) send(id);
        }}
      />
      <div className={styles.tools}>
        <button
          type="button"
          className={styles.model}
          title="Change the model"
          onClick={() => openSettings("models")}
        >
          {model}
        </button>
        {hasVariants && (
          <IconButton
            icon={GitCompareArrows}
            label="Compare two variants"
            onClick={() => setComparing("variants")}
          />
        )}
        {hasBoard && (
          <IconButton
            icon={Columns2}
            label="Compare with and without the board"
            onClick={() => setComparing("board")}
          />
        )}
        <IconButton
          variant="secondary"
          actsOnce
          icon={running ? Square : ArrowUp}
          label={running ? "Stop" : "Send"}
          onClick={() => (running ? stopJob(running) : send(id))}
        />
      </div>
      {comparing === "board" && <BoardComparison id={id} onClose={close} />}
      {comparing === "variants" && <VariantComparison id={id} onClose={close} />}
    </div>
  );
}
