import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { resolve } from "../../shared/persona/variants.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextInput } from "../ui/inputs.tsx";
import styles from "./chat.module.css";
import { streamAnswer, useChat } from "./chat-store.ts";
import { stopJob } from "./models-store.ts";
import { jobOnShow, NO_REPLIES, type Replies, runningJob, withAnswer } from "./replies.ts";
import { RepliesView } from "./replies-view.tsx";

export interface Side {
  title: string;
  variant: string | undefined;
  withBoard: boolean;
  /** Stands above the answer, to change the side. */
  control?: ReactNode;
}

interface ComparisonProps {
  id: string;
  title: string;
  sides: Side[];
  onClose: () => void;
}

const keyOf = ({ variant, withBoard }: Side): string => `${variant} ${withBoard}`;

/** One prompt, answered for each side. */
export function Comparison({ id, title, sides, onClose }: ComparisonProps): ReactElement {
  const { unsent, playedBy, exchanges } = useChat(id);
  const [typed, setTyped] = useState(unsent || "Describe what you see as we meet.");
  // A retry repeats this, whatever was typed or has arrived since, so that both sides answer one question.
  const [asked, setAsked] = useState({ prompt: "", after: exchanges[playedBy] });
  const [replies, setReplies] = useState<Partial<Record<string, Replies>>>({});
  const running = Object.values(replies).flatMap((each) => runningJob(each) ?? []);
  const toStop = useRef(running);
  toStop.current = running;
  useEffect(() => () => toStop.current.forEach(stopJob), []);

  function change(side: Side, next: (old: Replies) => Replies): void {
    setReplies((old) => ({ ...old, [keyOf(side)]: next(old[keyOf(side)] ?? NO_REPLIES) }));
  }

  function ask(side: Side, question = asked): void {
    const { whole } = useDraft.getState();
    if (!whole) return;
    const before = jobOnShow(replies[keyOf(side)]);
    void streamAnswer(
      id,
      { ...question, draft: resolve(whole, side.variant), withBoard: side.withBoard },
      (answer) => change(side, (old) => withAnswer(old, answer, before)),
    );
  }

  function askBoth(): void {
    if (running.length > 0 || !typed.trim()) return;
    const question = { prompt: typed, after: exchanges[playedBy] };
    if (typed !== asked.prompt) setReplies({});
    setAsked(question);
    for (const side of sides) ask(side, question);
  }

  return (
    <Dialog
      title={title}
      description="One prompt, answered twice. Neither answer joins the chat."
      size="lg"
      onClose={onClose}
    >
      <form
        className={styles.question}
        onSubmit={(event) => {
          event.preventDefault();
          askBoth();
        }}
      >
        <TextInput aria-label="Prompt" autoFocus value={typed} onChange={setTyped} />
        <Button
          variant="primary"
          actsOnce
          disabled={running.length === 0 && !typed.trim()}
          onClick={() => (running.length > 0 ? running.forEach(stopJob) : askBoth())}
        >
          {running.length > 0 ? "Stop" : "Ask both"}
        </Button>
      </form>
      <div className={styles.sides}>
        {sides.map((side, index) => {
          const own = replies[keyOf(side)];
          return (
            <div key={String(index)} className={styles.side}>
              {side.control ?? <h3 className={styles.speaker}>{side.title}</h3>}
              {own && (
                <RepliesView
                  speaker={side.title}
                  replies={own}
                  variant={side.variant}
                  onChange={(next) => change(side, next)}
                  onRetry={() => ask(side)}
                />
              )}
              {!own && asked.prompt && (
                <Button size="sm" onClick={() => ask(side)}>
                  Ask this one too
                </Button>
              )}
            </div>
          );
        })}
      </div>
    </Dialog>
  );
}
