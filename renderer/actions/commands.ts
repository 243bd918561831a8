import { useEffect, useEffectEvent } from "react";
import type { CommandId } from "../../shared/ipc/commands.ts";
import { onCommand } from "../bridge.ts";
import { attempt } from "../ui/toast.ts";

const handlers = new Set<{ id: CommandId; run: () => unknown }>();

/** Runs the handler that was mounted last. A command that nothing on screen handles does nothing. */
export function runCommand(id: CommandId): void {
  const handler = [...handlers].findLast((candidate) => candidate.id === id);
  if (handler) void attempt(handler.run);
}

export function canRunCommand(id: CommandId): boolean {
  return [...handlers].some((handler) => handler.id === id);
}

/** Handles a command from the menu, its shortcut or the palette for as long as the component is mounted. */
export function useCommand(id: CommandId, action: () => unknown): void {
  const run = useEffectEvent(action);
  useEffect(() => {
    const handler = { id, run: () => run() };
    handlers.add(handler);
    return () => void handlers.delete(handler);
  }, [id]);
}

onCommand(runCommand);
