/** The editor stays as the next persona opens, since making it anew is slow. These two let its state start afresh. */
import { Fragment, type ReactElement, type ReactNode, useState } from "react";
import { useDraft } from "./draft-store.ts";

/** What is in here is made anew for each persona. */
export function PerPersona({ children }: { children: (id: string) => ReactNode }): ReactElement | null {
  const id = useDraft((state) => state.id);
  return id ? <Fragment key={id}>{children(id)}</Fragment> : null;
}

/** As `useState`, but back at `initial` for each persona. */
export function usePersonaState<Value>(initial: Value): [Value, (value: Value) => void] {
  const id = useDraft((state) => state.id);
  const [held, hold] = useState<{ id: string | null; value: Value }>();
  if (held && held.id !== id) hold(undefined);
  return [held?.id === id ? held.value : initial, (value) => hold({ id, value })];
}
