import { uniqBy } from "es-toolkit";
import type { ShownTrouble } from "../../shared/ipc/connections.ts";
import { listed } from "../../shared/lenses/fates.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { SyncOutcome, SyncResult } from "../../shared/sync/connection.ts";
import type { Trouble } from "../../shared/sync/journal.ts";
import { formatMoment } from "../ui/format-moment.ts";
import type { Tone } from "../ui/notice.tsx";
import type { Connected } from "./connections-store.ts";

export type Standing = Trouble["state"] | "in-step";

/** The most pressing first. */
export const STANDINGS: Record<Standing, { label: string; tone: Tone }> = {
  conflict: { label: "Conflict", tone: "warning" },
  missing: { label: "Missing", tone: "danger" },
  failed: { label: "Not synced", tone: "danger" },
  waiting: { label: "Waiting", tone: "info" },
  "in-step": { label: "In step", tone: "success" },
};

export function standingOf(trouble: Trouble | undefined, isWaiting: boolean): Standing {
  return trouble?.state ?? (isWaiting ? "waiting" : "in-step");
}

export function mostPressing(standings: Standing[]): Standing {
  return (Object.keys(STANDINGS) as Standing[]).find((each) => standings.includes(each)) ?? "in-step";
}

export function statusOf({ problem, lastSyncAt, troubles, waiting }: Connected): {
  label: string;
  tone: Tone;
} {
  if (problem) return { label: problem.isSignedOut ? "Signed out" : "Not reached", tone: "danger" };
  if (!lastSyncAt) return { label: "Not synced yet", tone: "info" };
  return STANDINGS[mostPressing([...troubles.map(({ state }) => state), waiting ? "waiting" : "in-step"])];
}

export function subjectOf({ subjects }: ShownTrouble): string {
  return listed(subjects.map(({ name }) => name));
}

/** What needs the user. A lorebook's trouble is listed once, however many personas have it. */
export function toLookAt({ troubles }: Connected): ShownTrouble[] {
  return uniqBy(
    troubles.filter(({ state }) => state !== "waiting"),
    ({ link, state, lorebooks }) => `${state} ${lorebooks ?? link}`,
  );
}

const relative = new Intl.RelativeTimeFormat("en");

export function whenOf(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (minutes < 2) return "just now";
  return minutes < 60 ? relative.format(-minutes, "minute") : formatMoment(time);
}

/** What a sync did, in a sentence or two. */
export function summaryOf(results: SyncResult[]): { message: string; tone: Tone } {
  const count = (keyOf: (result: SyncResult) => unknown, ...outcomes: SyncOutcome[]): number =>
    uniqBy(
      results.filter(({ outcome }) => outcomes.includes(outcome)),
      keyOf,
    ).length;
  const subject = ({ connection, link, lorebooks }: SyncResult): string =>
    `${connection} ${lorebooks ?? link}`;
  const sent = count(({ id }) => id, "sent", "merged");
  const added = results.filter(({ isAdded }) => isAdded);
  const received =
    count(({ id }) => id, "received", "merged") -
    added.filter(({ outcome }) => outcome === "received").length;
  const [conflict, missing] = [count(subject, "conflict"), count(subject, "missing")];
  const failure = results.find(({ outcome, isWaiting }) => outcome === "failed" && !isWaiting);
  const waiting = results.find(({ isWaiting }) => isWaiting);
  const message = [
    sent && `Sent the changes of ${countOf(sent)}.`,
    added.length && `Brought in ${countOf(added.length)}.`,
    received && `Received changes for ${countOf(received)}.`,
    conflict && `${countOf(conflict, "conflict")} to settle.`,
    missing && `${missing === 1 ? "1 copy is" : `${missing} copies are`} missing.`,
    waiting?.notes.at(-1),
    failure?.notes[0],
  ]
    .filter(Boolean)
    .join(" ");
  const tone = failure ? "danger" : conflict || missing ? "warning" : waiting ? "info" : "success";
  return {
    message: message || (results.length ? "Everything is in step." : "No persona is linked yet."),
    tone,
  };
}
