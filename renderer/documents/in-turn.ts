export type InTurn = <Result>(job: () => Result | Promise<Result>) => Promise<Result>;

/** A queue whose jobs run one at a time. One that fails holds up no other. */
export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}
