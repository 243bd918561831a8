import { RotateCw, Square } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import type { Progress } from "../../shared/assist/proposal.ts";
import { stopJob } from "../models/models-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { withIsolatedMacros } from "../ui/word-diff.tsx";
import styles from "./assist.module.css";
import { EntriesReview } from "./entries-review.tsx";
import { FieldsReview } from "./fields-review.tsx";
import { Findings } from "./findings.tsx";
import { discardRun, finishRun, type Run, startRun } from "./run-store.ts";
import { StepBody, StepHeading } from "./step-frame.tsx";
import { useAsking } from "./ways-in.tsx";

/** Within this of the end, the reader is following the text as it comes. */
const FOLLOW_PX = 120;

function Arriving({ progress }: { progress: Progress | undefined }): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const body = list.current?.closest("[data-body]");
    if (body && body.scrollHeight - body.scrollTop - body.clientHeight < FOLLOW_PX)
      body.scrollTop = body.scrollHeight;
  });
  return (
    <div ref={list} className={styles.cards}>
      {progress?.parts.map(({ title, text }, index) => (
        <div key={String(index)} className={styles.card}>
          {title && <h3>{title}</h3>}
          <p dir="auto" className={styles.prose}>
            {withIsolatedMacros(text)}
          </p>
        </div>
      ))}
    </div>
  );
}

function Streaming({ run: { job, progress } }: { run: Run }): ReactElement {
  const state = progress?.isThinking
    ? "Thinking…"
    : progress?.parts.length
      ? "Writing…"
      : "Waiting for the model…";
  const footer = (
    <div className={styles.row}>
      <p role="status" className={styles.status}>
        <Spinner /> {state}
      </p>
      <Button data-first actsOnce icon={Square} onClick={() => stopJob(job)}>
        Stop
      </Button>
    </div>
  );
  return (
    <StepBody footer={footer}>
      {progress?.retry && <Notice>{progress.retry} Asking once more.</Notice>}
      <Arriving progress={progress} />
    </StepBody>
  );
}

function Outcome({ id, run }: { id: string; run: Run }): ReactElement {
  const { request, variant, proposal, failure, progress } = run;
  const again = (): void => void startRun(id, request, variant, run);
  if (failure) {
    const footer = (
      <div className={styles.row}>
        <Button data-first actsOnce icon={RotateCw} onClick={again}>
          Try again
        </Button>
        <Button variant="ghost" onClick={() => finishRun(id)}>
          Close
        </Button>
      </div>
    );
    return (
      <StepBody footer={footer}>
        <Notice tone={failure.wasStopped ? "info" : "danger"}>{failure.message}</Notice>
        {failure.wasStopped && <Arriving progress={progress} />}
      </StepBody>
    );
  }
  if (!proposal) return <Streaming run={run} />;
  const shared = {
    id,
    run,
    proposal,
    notes: (
      <>
        {run.setback && <Notice tone="warning">{run.setback} This is the earlier proposal.</Notice>}
        {proposal.doubt && <Notice tone="warning">{proposal.doubt} Read it before you accept.</Notice>}
        {proposal.notes.map((note) => (
          <Notice key={note}>{note}</Notice>
        ))}
      </>
    ),
    otherWays: (
      <span className={styles.otherWays}>
        <IconButton icon={RotateCw} size="sm" label="Try again" onClick={again} />
        <Button size="sm" variant="ghost" onClick={() => finishRun(id)}>
          {request.task === "critique" ? "Done" : "Discard"}
        </Button>
      </span>
    ),
  };
  if (request.task === "critique") return <Findings {...shared} />;
  return request.task === "lore" ? <EntriesReview {...shared} /> : <FieldsReview {...shared} />;
}

export function RunView({ id, run }: { id: string; run: Run }): ReactElement {
  const isInTheWay = useAsking((all) => all[id]?.opened !== run.opened);
  return (
    <>
      <StepHeading
        request={run.request}
        variant={run.variant}
        back={{ label: "Change the request", run: () => discardRun(id) }}
      />
      {isInTheWay && (
        <Notice className={styles.inTheWay}>
          Finish or discard this first. Your next request is waiting.
        </Notice>
      )}
      <Outcome id={id} run={run} />
    </>
  );
}
