import { useState } from "react";
import { messageOf } from "../../shared/studio-error.ts";

interface Task {
  isBusy: boolean;
  error?: string;
  run(work: () => Promise<unknown>): Promise<void>;
  clear(): void;
}

/** Work whose failure is shown where it was asked for, and stays there to be read. */
export function useTask(): Task {
  const [state, setState] = useState<Pick<Task, "isBusy" | "error">>({ isBusy: false });
  return {
    ...state,
    clear: () => setState(({ isBusy }) => ({ isBusy })),
    async run(work) {
      setState({ isBusy: true });
      setState({ isBusy: false, error: await work().then(() => undefined, messageOf) });
    },
  };
}
