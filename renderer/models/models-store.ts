import { useEffect } from "react";
import { create } from "zustand";
import type { ModelSetup } from "../../shared/ipc/models.ts";
import type { ModelChoice, ModelUse } from "../../shared/llm/providers.ts";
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

/** What is typed into a model's form and not yet saved. It is kept here, since the form goes when its tab does. */
export interface UnsavedModel {
  choice: ModelChoice;
  key: string;
}

export const useUnsavedModels = create<Partial<Record<ModelUse, UnsavedModel>>>(() => ({}));

export function stopJob(job: string): void {
  void attempt(() => invoke("models.stop", { job }));
}
