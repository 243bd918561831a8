import { z } from "zod";
import type { PersonaSummary } from "../library/shelf.ts";
import { sides } from "../merge/conflict.ts";
import type { MergePreview } from "../merge/merge.ts";
import type { CopyPlace } from "../persona/link.ts";
import { personaId } from "../persona/persona.ts";
import { call, type Grant } from "./declare.ts";
import { undoCalls } from "./undo.ts";

/** One place where a copy of the persona lives. */
export interface CopyState {
  link: string;
  platform: string;
  app: string;
  /** The connection that keeps it in step. */
  connection?: string;
  /** The variant that it is a copy of. */
  variant?: { id: string; name: string };
  /** Absent when it was handed over and not saved by us, or came before places were noted. */
  place?: CopyPlace;
  /** The file or folder is no longer where it was. */
  isGone: boolean;
  fileName?: string;
  /** It has been imported from there, and not only sent. */
  hasComeIn: boolean;
  /** The persona has changes that this copy could hold and has not been given. */
  isBehind: boolean;
  /** Of a connection's copy: the persona has changed since they were synced. */
  isWaiting: boolean;
  /** The copy is yet to be made. */
  isPending: boolean;
  /** It is a copy of a variant that has been deleted. */
  hasLostVariant: boolean;
  agreedAt: string;
  /** The export target that writes such a copy, if there is one. */
  target?: string;
}

/** Personas that are likely to be one. The first is the best one to keep. */
export interface DuplicateGroup {
  personas: PersonaSummary[];
  reason: "same-text" | "similar-text" | "same-portrait";
}

const oneLink = z.object({ id: personaId, link: z.string() });
const pair = z.object({ keep: personaId, other: personaId });

export const linkCalls = {
  ...undoCalls,
  "links.list": call(z.object({ id: personaId })).returns<CopyState[]>(),
  /** Stands for the copy's file or install, to import it again or send to it. */
  "links.grant": call(oneLink).returns<Grant>(),
  /** Forgets the copy. What is kept for its app stays. */
  "links.unlink": call(oneLink).returns<void>(),
  "duplicates.find": call().returns<DuplicateGroup[]>(),
  "merge.look": call(pair).returns<MergePreview>(),
  /** `other` goes to the trash, and its links to `keep`. Every conflict needs a side. */
  "merge.apply": call(pair.extend({ sides })).returns<void>(),
};
