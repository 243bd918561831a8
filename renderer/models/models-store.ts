import { useEffect } from "react";
import { create } from "zustand";
import type { ModelSetup } from "../../shared/ipc/models.ts";
import { invoke } from "../bridge.ts";
import { attempt } from "../ui/toast.ts";

const useSetup = create<{ setup?: ModelSetup }>(() => ({}));

export async function reloadSetup(): Promise<void> {
  const setup = await attempt(() => invoke("models.setup", undefined));
  useSetup.setState({ setup: setup ?? { chatFromEnvironment: false, overriding: [] } });
}

/** The chosen models; undefined until they are read, which happens on first use. */
export function useModelSetup(): ModelSetup | undefined {
  const { setup } = useSetup();
  useEffect(() => {
    if (!useSetup.getState().setup) void reloadSetup();
  }, []);
  return setup;
}

export function stopJob(job: string): void {
  void attempt(() => invoke("models.stop", { job }));
}
