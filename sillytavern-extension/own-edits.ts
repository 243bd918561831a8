/**
 * A persona that holds an earlier text is usually in a tab that has fallen behind. But its user may have undone an
 * edit just after the studio saw it, and only this tab can tell.
 */
import { isEqual } from "es-toolkit";
import { context, settings } from "./host.ts";
import type { Delivery, Values } from "./protocol/messages.ts";
import { valuesOf } from "./protocol/personas.ts";

/** There is one for each key that is typed. */
const MOST_KEPT = 200;

/** By key, what each edit since the last delivery left. */
export const ownEdits = new Map<string, Values[]>();

function note(key: string): void {
  const values = valuesOf(settings(), key);
  if (values) ownEdits.set(key, [...(ownEdits.get(key) ?? []), structuredClone(values)].slice(-MOST_KEPT));
}

/** Whether the delivery answers an edit made here, which another edit has followed. */
export function isOvertaken(
  key: string,
  { values, replaces: [answered] }: Delivery,
  now: Values | undefined,
): boolean {
  if (isEqual(now, values) || isEqual(now, answered)) return false;
  return ownEdits.get(key)?.some((edit) => isEqual(edit, answered)) ?? false;
}

export function watchEdits(): void {
  const { eventSource, eventTypes } = context;
  eventSource.on(eventTypes.PERSONA_UPDATED, note);
  eventSource.on(eventTypes.PERSONA_RENAMED, ({ avatarId }: { avatarId: string }) => note(avatarId));
}
