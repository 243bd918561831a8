import { Braces, TextCursorInput } from "lucide-react";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { splitThinking } from "../../shared/llm/thinking.ts";
import { IconButton } from "../ui/button.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { AnswerLore, loreNote } from "./answer-lore.tsx";
import styles from "./chat.module.css";
import { ChatText } from "./chat-text.tsx";
import { LeftOutNote } from "./left-out-note.tsx";
import type { Answer } from "./replies.ts";
import { RequestDialog } from "./request-dialog.tsx";
import { selectedWithin } from "./selected-within.ts";

const PutDialog = onDemand(() => import("./put/put-dialog.tsx"));

/** A tag of which only the start has arrived. */
const HALF_A_TAG = /<\/?[a-z]*$/i;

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
  /** The variant that "Put into the persona" starts at. */
  variant: string | undefined;
  notice?: ReactNode;
  /** Controls that follow its own. */
  children?: ReactNode;
}

export function AnswerView({ speaker, answer, variant, notice, children }: AnswerViewProps): ReactElement {
  const { text, ending, error, board, boardError, lore, request } = answer;
  const [showsRequest, setShowsRequest] = useState(false);
  const [putting, setPutting] = useState<string>();
  const saying = useRef<HTMLDivElement>(null);
  const { thinking, answer: said, isUnclosed } = splitThinking(ending ? text : text.replace(HALF_A_TAG, ""));
  return (
    <article className={styles.answer} aria-label={speaker} aria-busy={!ending}>
      <bdi className={styles.speaker}>{speaker}</bdi>
      {thinking && (
        <details className={styles.thinking}>
          <summary>{isUnclosed && !ending ? "Thinking…" : "Thinking"}</summary>
          <p className={styles.text} dir="auto">
            {thinking}
          </p>
        </details>
      )}
      {said && (
        <div ref={saying}>
          <ChatText text={said} />
        </div>
      )}
      {ending && thinking && !said && !error && (
        <Notice tone="warning">The reply ended before the model had got past its thinking.</Notice>
      )}
      {notice}
      {error && <Notice tone="danger">{error}</Notice>}
      {answer.leftOut && <LeftOutNote leftOut={answer.leftOut} />}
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
        <div className={styles.controls}>
          {ending && said && (
            <IconButton
              size="sm"
              icon={TextCursorInput}
              label="Put into the persona…"
              onClick={() => setPutting(selectedWithin(saying.current) || said)}
            />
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
          {children}
        </div>
      </div>
      {putting && <PutDialog text={putting} variant={variant} onClose={() => setPutting(undefined)} />}
      {showsRequest && request && <RequestDialog request={request} onClose={() => setShowsRequest(false)} />}
    </article>
  );
}
