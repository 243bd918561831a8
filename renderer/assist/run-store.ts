/** Each persona's run. It is kept under the persona's id, so that it can never show, or land, on another. */
import { create } from "zustand";
import type { Progress, Proposal } from "../../shared/assist/proposal.ts";
import type { AssistRequest } from "../../shared/assist/tasks.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { invoke, onEvent } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { stopJob } from "../models/models-store.ts";
import { attempt } from "../ui/toast.ts";
import { useAsking } from "./ways-in.tsx";

export interface Run {
  job: string;
  request: AssistRequest;
  /** The variant that was on show when the model was asked. */
  variant: string | undefined;
  /** As `useAsking` had it then. */
  opened: number | undefined;
  progress?: Progress;
  proposal?: Proposal;
  failure?: { message: string; wasStopped: boolean };
  /** Why another try gave nothing, so that the proposal before it is back. */
  setback?: string;
  /** The keys of the changes or entries that are switched off. */
  declined: string[];
}

export const useRuns = create<Record<string, Run | undefined>>(() => ({}));

const isRunning = ({ proposal, failure }: Run): boolean => !proposal && !failure;

/** Does nothing once the run was discarded or replaced. */
export function updateRun(job: string, change: Partial<Run>): void {
  const [id, run] = Object.entries(useRuns.getState()).find(([, each]) => each?.job === job) ?? [];
  if (id && run) useRuns.setState({ [id]: { ...run, ...change } });
}

export function discardRun(id: string): void {
  const run = useRuns.getState()[id];
  if (run && isRunning(run)) stopJob(run.job);
  useRuns.setState({ [id]: undefined });
}

/** Back to the list of tasks, or on to what the user has asked for meanwhile. */
export function finishRun(id: string): void {
  const isSameVisit = useRuns.getState()[id]?.opened === useAsking.getState()[id]?.opened;
  discardRun(id);
  if (isSameVisit) useAsking.setState((all) => ({ [id]: { ...all[id], asking: {} } }));
}

/** The only place from which writing help sends anything. If it fails, the proposal of `earlier` comes back. */
export async function startRun(
  id: string,
  request: AssistRequest,
  variant: string | undefined,
  earlier?: Run,
): Promise<void> {
  const { id: openId, whole } = useDraft.getState();
  if (openId !== id || !whole) return;
  const job = crypto.randomUUID();
  discardRun(id);
  useRuns.setState({
    [id]: { job, request, variant, opened: useAsking.getState()[id]?.opened, declined: [] },
  });
  try {
    updateRun(job, {
      proposal: await invoke("assist.propose", { job, id, draft: resolve(whole, variant), request }),
    });
  } catch (error) {
    const failure = { message: messageOf(error), wasStopped: hasCode(error, "cancelled") };
    const { proposal, declined } = earlier ?? {};
    updateRun(job, proposal ? { proposal, declined, setback: failure.message } : { failure });
  }
}

async function endRunsOfDeleted(changed: string[]): Promise<void> {
  const ids = changed.filter((id) => useRuns.getState()[id]);
  if (!ids.length) return;
  const filed = await invoke("shelf.filing", { ids });
  for (const id of ids) if (!filed.some((persona) => persona.id === id && !persona.trashed)) finishRun(id);
}

onEvent("assist.progress", ({ job, progress }) => updateRun(job, { progress }));
onEvent("library.changed", ({ ids }) => void attempt(() => endRunsOfDeleted(ids)));
