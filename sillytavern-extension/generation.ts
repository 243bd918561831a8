/**
 * Other extensions add to the description while a reply is generated, and put the old text back after. So the user's
 * own text is held apart for that time, and nothing is written that they would put the old text over.
 */
import { context, settings, state } from "./host.ts";
import { descriptorOf, valuesOf, workingKey } from "./protocol/personas.ts";
import { setValues } from "./set-values.ts";
import { nextTick } from "./ticks.ts";

/** Bridges the start, until the page says that it is generating, and the end, until the others have tidied up. */
const MARGIN_MS = 1000;

let busyUntil = 0;

export function isGenerating(): boolean {
  if (document.body.dataset.generating) busyUntil = performance.now() + MARGIN_MS;
  return performance.now() < busyUntil;
}

/** What has put off a change to the persona in use. */
export const putOff = new Set<unknown>();

/** A message that is sent just after a reply waits out the margin, so that it has what was put off. */
async function catchUp(collect: () => Promise<unknown>): Promise<void> {
  await collect();
  if (!putOff.size) return;
  while (isGenerating()) {
    if (document.body.dataset.generating) return;
    await nextTick();
  }
  await nextTick();
  await collect();
}

function hold(): void {
  const key = String(settings().inUse);
  const values = valuesOf(settings(), key);
  if (values) state.held = { key, description: String(values.description ?? "") };
}

/** An addition that was never taken off is still no edit. */
export function releaseIfOver(): void {
  const { held } = state;
  if (!held || isGenerating()) return;
  const { inUse, powerUser } = settings();
  const text = String(powerUser[workingKey("description")]);
  if (held.key !== inUse || text === held.description || !text.includes(held.description))
    state.held = undefined;
}

/** `collect` runs at the start of each generation, ahead of every other extension. */
export function watchGenerations(collect: () => Promise<unknown>): void {
  const { eventSource, eventTypes } = context;
  // The page was closed in the middle of a reply, with the addition saved.
  const left = state.held && valuesOf(settings(), state.held.key);
  if (state.held && left) setValues(state.held.key, left);

  // A slash command starts this way too, and gets no further.
  eventSource.makeFirst(eventTypes.GENERATION_STARTED, async (_type, _options, isDryRun: boolean) => {
    if (isDryRun) return;
    await catchUp(collect);
    hold();
  });
  eventSource.makeFirst(eventTypes.GENERATION_AFTER_COMMANDS, (_type, _options, isDryRun: boolean) => {
    if (isDryRun) return;
    busyUntil = performance.now() + MARGIN_MS;
    hold();
  });
  eventSource.on(eventTypes.PERSONA_UPDATED, (key: string) => {
    if (state.held?.key === key)
      state.held.description = String(descriptorOf(settings(), key).description ?? "");
  });
}
