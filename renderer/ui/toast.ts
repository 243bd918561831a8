import { create } from "zustand";
import { messageOf } from "../../shared/studio-error.ts";
import { onRecovery } from "../bridge.ts";
import type { Tone } from "./notice.tsx";

export interface Toast {
  id: number;
  message: string;
  tone: Tone;
  action?: { label: string; run: () => unknown };
}

const MAX_SHOWN = 3;
let lastId = 0;

export const useToasts = create<Toast[]>(() => []);

export function toast(message: string, options: Partial<Pick<Toast, "tone" | "action">> = {}): void {
  const added: Toast = { id: ++lastId, message, tone: "success", ...options };
  useToasts.setState(
    (shown) => [...shown.filter((old) => old.message !== message), added].slice(-MAX_SHOWN),
    true,
  );
}

export function dismissToast(id: number): void {
  useToasts.setState((shown) => shown.filter((old) => old.id !== id), true);
}

/** Takes down a message that is no longer true. */
export function withdrawToast(message: string): void {
  const shown = useToasts.getState().find((old) => old.message === message);
  if (shown) dismissToast(shown.id);
}

/** Runs something that the user asked for. If it fails, a toast says why and the result is undefined. */
export async function attempt<Result>(action: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    const message = messageOf(error);
    toast(message, { tone: "danger" });
    onRecovery(error, () => withdrawToast(message));
    return undefined;
  }
}
