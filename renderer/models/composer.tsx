import { ArrowUp, Columns2, Square } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { IconButton } from "../ui/button.tsx";
import { TextArea } from "../ui/inputs.tsx";
import { BoardComparison } from "./board-comparison.tsx";
import styles from "./chat.module.css";
import { changeChat, send, useChat } from "./chat-store.ts";
import { stopJob } from "./models-store.ts";

export function Composer({ id, model }: { id: string; model: string }): ReactElement {
  const { unsent, playedBy, exchanges } = useChat(id);
  const hasBoard = useDraft((state) => Boolean(state.stored?.imagesDir));
  const [isComparing, setComparing] = useState(false);
  const last = exchanges[playedBy].at(-1)?.answer;
  const running = last && !last.ending ? last.job : undefined;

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
        {hasBoard && (
          <IconButton
            icon={Columns2}
            label="Compare with and without the board"
            onClick={() => setComparing(true)}
          />
        )}
        <IconButton
          variant="secondary"
          icon={running ? Square : ArrowUp}
          label={running ? "Stop" : "Send"}
          onClick={() => (running ? stopJob(running) : send(id))}
        />
      </div>
      {isComparing && <BoardComparison id={id} initialPrompt={unsent} onClose={() => setComparing(false)} />}
    </div>
  );
}
