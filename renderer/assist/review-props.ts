import { difference, union } from "es-toolkit";
import type { ReactNode } from "react";
import type { Proposal } from "../../shared/assist/proposal.ts";
import { type Run, updateRun } from "./run-store.ts";

/** What each kind of proposal is shown with. */
export interface ReviewProps {
  id: string;
  run: Run;
  proposal: Proposal;
  notes: ReactNode;
  /** Try again, and discard. */
  otherWays: ReactNode;
}

export function setTaken({ job, declined }: Run, keys: string[], isTaken: boolean): void {
  updateRun(job, { declined: isTaken ? difference(declined, keys) : union(declined, keys) });
}
