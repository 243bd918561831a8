import { type ReactElement, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { AnswerView } from "./answer-view.tsx";
import styles from "./chat.module.css";
import { type Answer, streamAnswer } from "./chat-store.ts";
import { stopJob } from "./models-store.ts";

interface BoardComparisonProps {
  id: string;
  initialPrompt: string;
  onClose: () => void;
}

export function BoardComparison({ id, initialPrompt, onClose }: BoardComparisonProps): ReactElement {
  const [prompt, setPrompt] = useState(initialPrompt || "Describe what you see as we meet.");
  // A retry repeats this, whatever was typed since, so that both sides answer one prompt.
  const [asked, setAsked] = useState("");
  const [withBoard, setWithBoard] = useState<Answer>();
  const [without, setWithout] = useState<Answer>();
  const running = [withBoard, without].flatMap((answer) => (answer && !answer.ending ? [answer.job] : []));
  const sides = [
    {
      title: "With the board",
      answer: withBoard,
      ask: (text: string) => streamAnswer(id, text, true, setWithBoard),
    },
    {
      title: "Without the board",
      answer: without,
      ask: (text: string) => streamAnswer(id, text, false, setWithout),
    },
  ];

  function askBoth(): void {
    setAsked(prompt);
    for (const side of sides) void side.ask(prompt);
  }

  return (
    <Dialog
      title="What does the board change?"
      description="One prompt, answered twice. Neither answer joins the chat."
      size="lg"
      onClose={() => {
        running.forEach(stopJob);
        onClose();
      }}
    >
      <form
        className={styles.question}
        onSubmit={(event) => {
          event.preventDefault();
          if (running.length > 0) running.forEach(stopJob);
          else askBoth();
        }}
      >
        <TextInput aria-label="Prompt" autoFocus value={prompt} onChange={setPrompt} />
        <Button type="submit" variant="primary" disabled={running.length === 0 && !prompt.trim()}>
          {running.length > 0 ? "Stop" : "Ask both"}
        </Button>
      </form>
      <div className={styles.sides}>
        {sides.map(({ title, answer, ask }) => (
          <div key={title} className={styles.side}>
            {answer ? (
              <AnswerView speaker={title} answer={answer} onRetry={() => ask(asked)} />
            ) : (
              <span className={styles.speaker}>{title}</span>
            )}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
