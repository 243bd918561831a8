/** The calls to a model that are under way, by the id that the page gave each. */
const jobs = new Map<string, AbortController>();

export function stoppable<Result>(
  job: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  jobs.set(job, stop);
  return work(stop.signal).finally(() => jobs.delete(job));
}

export function stopJob(job: string): void {
  jobs.get(job)?.abort();
}
