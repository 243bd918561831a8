/** Follows a copy through the changes that were no edits, so that the merge sees only those that were. */

import { isEqual } from "es-toolkit";
import { type Choice, withBlockChosen } from "../../../shared/persona/choice.ts";
import { draftOf } from "../../../shared/persona/draft-of.ts";
import { hasLostVariant, type Link } from "../../../shared/persona/link.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { withDraft } from "../../library/library.ts";
import { revisionOf } from "../../library/records.ts";
import type { Listed, Turn } from "../adapter.ts";
import { withLink } from "../links.ts";
import { type Received, receive } from "./receive.ts";
import type { Pair, Run } from "./run.ts";
import { linkAfterWriting, outgoingFor } from "./send.ts";

/** A choice in a variant that has been deleted since is let go. */
function chosen({ record, link }: Pair, choice: Choice | undefined): Pair {
  if (!choice || hasLostVariant(record, choice)) return { record, link };
  const draft = withBlockChosen(draftOf(record), choice);
  return {
    record: revisionOf(draft) === revisionOf(record) ? record : withDraft(record, draft),
    link: { ...link, variant: choice.variant },
  };
}

async function take(run: Run, pair: Pair, { id, choice, after }: Turn): Promise<Received> {
  const next = chosen(pair, choice);
  const link = { ...(after ? linkAfterWriting(run, next.link, after()) : next.link), turn: id };
  const record = { ...next.record, links: withLink(pair.record.links, link) };
  const isEdited = next.record !== pair.record;
  const hasChanged = isEdited || link.variant !== pair.link.variant;
  const taken = { record, link, hasChanged, conflicts: [], isHeld: false };
  if (run.isDryRun) return taken;
  await run.library.update(
    [record.id],
    (present) => {
      if (isEqual(present, pair.record)) return record;
      throw new StudioError("changed", "It was being edited here at the same moment.");
    },
    isEdited ? "sync" : undefined,
  );
  return taken;
}

function unseenTurns({ state, turn }: Link, { turns = [] }: Listed): Turn[] {
  return state ? [] : turns.slice(turns.findIndex(({ id }) => id === turn) + 1);
}

/** Whether the player has since chosen the base, or a variant that still exists. */
export function hasChosenAnew({ record, link }: Pair, copy: Listed): boolean {
  return unseenTurns(link, copy).some(({ choice }) => choice && !hasLostVariant(record, choice));
}

/**
 * Takes the turns that the link has not seen, with the edits between them, and then the copy as it is. A copy that
 * lacks the link's turn was saved over by a stale tab, and the base goes back to what that tab was last given.
 */
export async function receiveInTurns(run: Run, pair: Pair, copy: Listed): Promise<Received> {
  const steps = unseenTurns(pair.link, copy).flatMap((turn) => [
    ...(turn.before ? [(now: Pair) => receive(run, now, (turn.before as () => Listed)())] : []),
    (now: Pair) => take(run, now, turn),
  ]);
  let all: Received = { ...pair, hasChanged: false, conflicts: [], isHeld: false };
  for (const step of steps) {
    all = joined(all, await step(all));
    if (all.isHeld) return all;
    if (!run.isDryRun) all.record = await run.library.get(pair.record.id);
  }
  return joined(all, await receive(run, all, copy));
}

function joined(earlier: Received, later: Received): Received {
  return {
    ...later,
    hasChanged: earlier.hasChanged || later.hasChanged,
    conflicts: later.isHeld ? later.conflicts : [...earlier.conflicts, ...later.conflicts],
  };
}

export async function offerChoices(run: Run, { record, link }: Pair, copy: Listed): Promise<void> {
  if (run.isDryRun || run.onlyReceives) return;
  await run.session.offer?.(copy, {
    persona: draftOf(record),
    variant: link.variant,
    outgoingAs: (variant) => outgoingFor(run, { record, link: { ...link, variant } }),
  });
}
