import { Sparkles } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { useDraft } from "../editor/draft-store.ts";
import { openSettings } from "../layout/layout-store.ts";
import { useModelSetup } from "../models/models-store.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import styles from "./assist.module.css";
import { discardRun, useRuns } from "./run-store.ts";
import { RunView } from "./run-view.tsx";
import { TaskForm } from "./task-form.tsx";
import { TaskList } from "./task-list.tsx";
import { type Asking, useAsking } from "./ways-in.tsx";

const NOT_ASKED: Asking = {};

/** The last time in that took the focus, so that coming back to a persona does not take it again. */
const answered = new Map<string, number | undefined>();

function Step({ id, model }: { id: string; model: string }): ReactElement {
  const asking = useAsking((all) => all[id]?.asking ?? NOT_ASKED);
  const run = useRuns((all) => all[id]);
  const change = (next: Asking): void =>
    useAsking.setState((all) => ({ [id]: { ...all[id], asking: next } }));
  if (run) return <RunView key={run.job} id={id} run={run} />;
  if (asking.task)
    return <TaskForm id={id} model={model} request={{ ...asking, task: asking.task }} onChange={change} />;
  return <TaskList asking={asking} onChange={change} />;
}

export default function AssistPane({ id }: { id: string }): ReactElement | null {
  const setup = useModelSetup();
  const isReadOnly = useDraft(({ stored }) => stored?.readOnly);
  const opened = useAsking((all) => all[id]?.opened);
  const task = useAsking((all) => all[id]?.asking.task);
  const run = useRuns((all) => all[id]);
  const step = [setup?.chat?.model, task, run?.job, Boolean(run?.proposal ?? run?.failure)].join();
  const pane = useRef<HTMLElement>(null);
  const hasFocus = useRef(false);

  // The control that was pressed goes with its step, and the keyboard should go on in the next.
  // biome-ignore lint/correctness/useExhaustiveDependencies: each step has its own first control
  useEffect(() => {
    if (!pane.current) return;
    const isAsked = opened !== undefined && answered.get(id) !== opened;
    answered.set(id, opened);
    // A proposal stays until it is accepted or discarded, but a failure need not be in the way.
    if (isAsked && run?.failure) discardRun(id);
    const isLost = hasFocus.current && document.activeElement === document.body;
    if (isAsked || isLost)
      pane.current.querySelector<HTMLElement>("[data-first]")?.focus({ preventScroll: true });
  }, [id, opened, step, setup]);

  if (!setup) return null;
  return (
    <section
      ref={pane}
      className={styles.pane}
      aria-label="Writing help"
      onFocus={() => {
        hasFocus.current = true;
      }}
      onBlur={({ relatedTarget }) => {
        if (relatedTarget) hasFocus.current = false;
      }}
    >
      {!setup.chat ? (
        <EmptyState
          icon={Sparkles}
          title="Write with a model"
          actions={
            <Button data-first onClick={() => openSettings("models")}>
              Set up a model
            </Button>
          }
        >
          Draft, rewrite, shorten or translate, and accept only the changes that you like. Nothing is sent
          until you ask.
        </EmptyState>
      ) : isReadOnly ? (
        <EmptyState icon={Sparkles} title="This persona cannot be changed" />
      ) : (
        <Step id={id} model={setup.chat.model} />
      )}
    </section>
  );
}
