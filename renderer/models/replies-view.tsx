import { ChevronLeft, ChevronRight, RotateCcw } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { AnswerView } from "./answer-view.tsx";
import { type Replies, runningJob } from "./replies.ts";

interface RepliesViewProps {
  speaker: string;
  replies: Replies;
  variant: string | undefined;
  onChange: (change: (old: Replies) => Replies) => void;
  onRetry?: () => void;
}

/** The reply on show, with the way to the other attempts and to a new one. */
export function RepliesView({
  speaker,
  replies,
  variant,
  onChange,
  onRetry,
}: RepliesViewProps): ReactElement | null {
  const { answers, shown, fellBack } = replies;
  const answer = answers[shown];
  if (!answer) return null;
  const error = answers.at(-1)?.error;
  const notice = fellBack && (
    <Notice tone={error ? "danger" : "info"}>The retry did not finish, so this reply stays. {error}</Notice>
  );
  const step = (by: number): void =>
    onChange((old) => ({
      answers: old.answers,
      shown: (old.shown + by + old.answers.length) % old.answers.length,
    }));
  return (
    <AnswerView speaker={speaker} answer={answer} variant={variant} notice={notice}>
      {answers.length > 1 && (
        <>
          <IconButton size="sm" icon={ChevronLeft} label="Previous reply" onClick={() => step(-1)} />
          {shown + 1} of {answers.length}
          <IconButton size="sm" icon={ChevronRight} label="Next reply" onClick={() => step(1)} />
        </>
      )}
      {onRetry && !runningJob(replies) && (
        <Button size="sm" variant="ghost" icon={RotateCcw} actsOnce onClick={onRetry}>
          Retry
        </Button>
      )}
    </AnswerView>
  );
}
