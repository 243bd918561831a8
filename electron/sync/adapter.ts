/** What an app's folder in `apps/` provides. The engine is written against these types, and knows no app. */

import type { Patch } from "../../codecs/carriers/patch.ts";
import type { Filing, Outgoing, Row, Target } from "../../codecs/codec.ts";
import type { ReadLorebook } from "../../codecs/lorebook/read.ts";
import type { PersonaFile } from "../../codecs/read/read.ts";
import type { Choice } from "../../shared/persona/choice.ts";
import type { Link } from "../../shared/persona/link.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { CompanionState, Connection, UsualPlace } from "../../shared/sync/connection.ts";

/** A change to a copy that was no edit: a delivery of ours, or a switch made in the app. */
export interface Turn {
  id: string | undefined;
  /** The copy just before, where someone had edited it. */
  before?(): Listed;
  choice?: Choice;
  /** The copy just after. It may be absent when the next turn followed with no edit between. */
  after?(): Listed;
}

/** What an app needs to let a player switch a persona's blocks and variants. */
export interface Offer {
  persona: PersonaDraft;
  variant: string | undefined;
  outgoingAs(variant: string | undefined): Promise<Outgoing>;
}

/** One persona as the app has it now, without its picture. */
export interface Listed {
  key: string;
  /** A file of this persona alone, to keep as its escrow. */
  file: PersonaFile;
  row: Row;
  /** Changes whenever the picture does. Absent when there is none. */
  pictureMark?: string;
  /** From the last delivery on, for an app in which a delivery can arrive late or be saved over. */
  turns?: Turn[];
}

export interface ListedLorebook {
  key: string;
  name: string;
  /** The app's own id for it, where it has one. */
  sourceId?: string;
  /** The key of its persona, in an app where a lorebook has one. */
  owner?: string;
}

export interface LorebookShelf {
  /** A persona has one lorebook there, which others may share. Otherwise it has any number, each its own. */
  takesOne: boolean;
  /** What a sync that nobody asked for allows for each lorebook, where asking for them all would strain the app. */
  restMs?: number;
  list(): Promise<ListedLorebook[]>;
  attachedTo(copy: Listed, all: ListedLorebook[]): string[];
  /** As a file, which has the same bytes for as long as nothing in it changes. */
  read(lorebook: ListedLorebook): Promise<Uint8Array>;
  /** Makes one with no entries. It never replaces a namesake. */
  create(name: string): Promise<ListedLorebook>;
  /** `after` is `before` with our changes spliced in. */
  write(lorebook: ListedLorebook, before: ReadLorebook, after: ReadLorebook): Promise<void>;
  /** Leaves the persona with just `keys`. One that is detached stays in the app. */
  attach(copy: Listed, keys: string[], present: string[]): Promise<void>;
}

export interface Session {
  lorebooks: LorebookShelf;
  list(): Promise<Listed[]>;
  /** Undefined when the app no longer has it. */
  read(key: string): Promise<Listed | undefined>;
  picture(copy: Listed): Promise<Uint8Array | undefined>;
  /** Makes a persona with only a name, marked so that `isMadeFor` knows it even if the answer never arrives. */
  create(persona: Outgoing, link: Link): Promise<Listed>;
  isMadeFor(copy: Listed, link: Link): boolean;
  /** What the copy would hold of this draft, in the units in which the app is written to. */
  values(draft: PersonaDraft, filing: Filing, copy: Listed): Patch;
  /**
   * Writes some of those values. Gives the copy with them as they read back, and the rest as it was before: an edit
   * that someone made there meanwhile must still look like one at the next sync. Any write may fail with the
   * code `waiting`, when the app cannot take it yet.
   */
  write(copy: Listed, values: Patch): Promise<Listed>;
  /** Gives the new picture's mark. */
  writePicture(copy: Listed, persona: Outgoing): Promise<string | undefined>;
  /** Absent where the app has no way to. */
  removePicture?(copy: Listed): Promise<void>;
  /** Called once the persona has all of the copy's changes, and the copy has been sent all of the persona's. */
  offer?(copy: Listed, offer: Offer): Promise<void>;
  /** Calls back when something may have changed there, until the signal. Without it, the app is polled. */
  watch?(onChange: () => void, signal: AbortSignal): Promise<void>;
}

export interface SignIn {
  user?: string;
  password?: string;
}

/** A piece of ours that runs inside the app. It is installed and removed only on request. */
export interface Companion extends Pick<CompanionState, "label" | "purpose"> {
  state(connection: Connection): Promise<Pick<CompanionState, "state" | "advice">>;
  /** Also updates it. */
  install(connection: Connection): Promise<void>;
  remove(connection: Connection): Promise<void>;
}

export interface Adapter {
  /** The id of its platform. */
  id: string;
  label: string;
  reachedBy: "folder" | "address";
  needsSignIn?: boolean;
  /** Says how drafts and pictures are prepared for it. */
  target: Target;
  /** What to tell the user after something was written. */
  afterWriting?: string;
  companion?: Companion;
  /** Looks where the app is usually installed, on this machine's disk alone. */
  usualPlaces?(env: NodeJS.ProcessEnv): Promise<Omit<UsualPlace, "app">[]>;
  /** The places in a folder that the user chose, since an install may have several users. */
  placesIn?(folder: string): Promise<Omit<UsualPlace, "app">[]>;
  /** Checks that the app is there, and signs in. Failures name their cause. */
  connect(
    place: string,
    signIn: SignIn,
  ): Promise<Pick<Connection, "place" | "user" | "version"> & { token?: string }>;
  /** Makes no request yet. */
  open(connection: Connection, token: string | undefined): Session;
  signOut?(connection: Connection, token: string): Promise<void>;
}
