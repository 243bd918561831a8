/** Drawings cost money and take a while, so each stays with its persona until it is deleted. */
import { create } from "zustand";
import type { Drawing } from "../../shared/ipc/models.ts";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";

export interface Easel {
  prompt: string;
  /** Unset until the user chooses. */
  personaReference?: boolean;
  job?: string;
  error?: string;
  drawings: Drawing[];
  shown?: Drawing;
}

const NEW_EASEL: Easel = { prompt: "A head-and-shoulders portrait, softly lit.", drawings: [] };

const useEasels = create<Record<string, Easel>>(() => ({}));

const easelOf = (id: string): Easel => useEasels.getState()[id] ?? NEW_EASEL;

export function useEasel(id: string): Easel {
  return useEasels((easels) => easels[id] ?? NEW_EASEL);
}

export function changeEasel(id: string, changes: Partial<Easel>): void {
  useEasels.setState({ [id]: { ...easelOf(id), ...changes } });
}

export async function loadDrawings(id: string): Promise<void> {
  const stored = await invoke("drawing.list", { id });
  const easel = easelOf(id);
  const drawings = stored.map((each) => easel.drawings.find(({ path }) => path === each.path) ?? each);
  changeEasel(id, { drawings, shown: drawings.find((each) => each === easel.shown) ?? drawings.at(-1) });
}

export async function discardDrawing(id: string, path: string): Promise<void> {
  await invoke("drawing.discard", { path });
  await loadDrawings(id);
}

export async function draw(id: string, personaReference: boolean): Promise<void> {
  const { draft } = useDraft.getState();
  if (!draft) return;
  const job = crypto.randomUUID();
  changeEasel(id, { job, error: undefined });
  try {
    const shown = await invoke("drawing.create", {
      job,
      id,
      draft,
      prompt: easelOf(id).prompt,
      personaReference,
    });
    const earlier = easelOf(id).drawings.filter(({ path }) => path !== shown.path);
    changeEasel(id, { job: undefined, shown, drawings: [...earlier, shown] });
  } catch (error) {
    const wasStopped = hasCode(error, "cancelled");
    changeEasel(id, { job: undefined, error: wasStopped ? undefined : messageOf(error) });
  }
}
