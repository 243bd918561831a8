import { Braces, RotateCcw } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { AnswerLore, loreNote } from "./answer-lore.tsx";
import styles from "./chat.module.css";
import type { Answer } from "./chat-store.ts";
import { RequestDialog } from "./request-dialog.tsx";

const BOARD_NOTES: Record<Answer["board"], string> = {
  pictures: "Board sent as pictures",
  description: "Board sent as its description",
  unavailable: "Board not sent: this model needs a description of it",
  none: "",
};

const ENDING_NOTES: Record<NonNullable<Answer["ending"]>, string> = {
  stopped: "Stopped",
  length: "Reached the length limit",
  complete: "",
  failed: "",
};

interface AnswerViewProps {
  speaker: string;
  answer: Answer;
  onRetry?: () => void;
}

export function AnswerView({ speaker, answer, onRetry }: AnswerViewProps): ReactElement {
  const { text, ending, error, board, boardError, lore, request } = answer;
  const [showsRequest, setShowsRequest] = useState(false);
  return (
    <article className={styles.answer} aria-label={speaker} aria-busy={!ending}>
      <bdi className={styles.speaker}>{speaker}</bdi>
      {text && (
        <p className={styles.text} dir="auto">
          {text.trim()}
        </p>
      )}
      {error && <Notice tone="danger">{error}</Notice>}
      {boardError && (
        <Notice tone="warning" title="Sent without the board">
          {boardError}
        </Notice>
      )}
      <div className={styles.afterword}>
        {ending ? (
          <span>
            {[ENDING_NOTES[ending], BOARD_NOTES[board], loreNote(lore)].filter(Boolean).join(" · ")}
          </span>
        ) : (
          <Spinner />
        )}
        {lore && <AnswerLore lore={lore} />}
        {request && (
          <IconButton
            size="sm"
            icon={Braces}
            label="Show the request"
            onClick={() => setShowsRequest(true)}
          />
        )}
        {ending && onRetry && (
          <Button size="sm" variant="ghost" icon={RotateCcw} onClick={onRetry}>
            Retry
          </Button>
        )}
      </div>
      {showsRequest && request && <RequestDialog request={request} onClose={() => setShowsRequest(false)} />}
    </article>
  );
}
