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
  const [withBoard, setWithBoard] = useState<Answer>();
  const [without, setWithout] = useState<Answer>();
  const running = [withBoard, without].flatMap((answer) => (answer && !answer.ending ? [answer.job] : []));
  const sides = [
    { title: "With the board", answer: withBoard, ask: () => streamAnswer(id, prompt, true, setWithBoard) },
    { title: "Without the board", answer: without, ask: () => streamAnswer(id, prompt, false, setWithout) },
  ];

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
          else for (const side of sides) void side.ask();
        }}
      >
        <TextInput aria-label="Prompt" autoFocus value={prompt} onChange={setPrompt} />
        <Button type="submit" variant="primary" disabled={!prompt.trim()}>
          {running.length > 0 ? "Stop" : "Ask both"}
        </Button>
      </form>
      <div className={styles.sides}>
        {sides.map(({ title, answer, ask }) => (
          <div key={title} className={styles.side}>
            {answer ? (
              <AnswerView speaker={title} answer={answer} onRetry={ask} />
            ) : (
              <span className={styles.speaker}>{title}</span>
            )}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
