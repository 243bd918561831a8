import { addPortrait, choosePortrait, removePortrait } from "../../use-cases/portrait-list.ts";
import type { ShowFlags } from "./actions.ts";
import { changing } from "./variants.ts";

export function add(typed: string, label: string, path: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) => addPortrait(studio, { id, label, path }));
}

export function choose(typed: string, portrait: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) =>
    choosePortrait(studio, { id, portrait, variant: flags.variant }),
  );
}

export function remove(typed: string, portrait: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) => removePortrait(studio, { id, portrait }));
}
