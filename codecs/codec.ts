/** What a platform's folder provides. Everything else in `codecs/` is written against these types. */

import type { Fate } from "../shared/lenses/fates.ts";
import type { Loss } from "../shared/lenses/losses.ts";
import type { MacroTable, MacroValues } from "../shared/lenses/macros.ts";
import type { PromptPreview } from "../shared/lenses/preview.ts";
import type { LorebookDraft } from "../shared/lorebook/lorebook.ts";
import type { LoreRules } from "../shared/lorebook/placed-lore.ts";
import type { Block, MediaAsset, PersonaDraft, PromptExtra } from "../shared/persona/persona.ts";
import type { CanonicalPersona } from "../shared/persona/record.ts";
import type { Refusal } from "../shared/reports/export-plan.ts";
import type { NamedBytes } from "./carriers/bytes.ts";
import type { JsonPath, Patch } from "./carriers/patch.ts";
import type { Wire } from "./carriers/wire.ts";
import type { Folder } from "./common/folder.ts";
import type { Dialect, LorebookTarget, ReadLorebook } from "./common/lorebook-dialect.ts";

export type Carrier = "json" | "yaml" | "text" | "png" | "package";

/** Changes to a package's files, by path. `undefined` removes one. */
export type Entries = Record<string, Uint8Array | undefined>;

/** The data inside a file. A PNG can hold several. */
export interface Payload {
  root: Wire;
  text: string;
  /** The PNG chunk that held it. */
  keyword?: string;
  /** The other files of the package that held it. */
  entries?: Record<string, Uint8Array>;
  splice(patch: Patch): string;
}

export interface AttachedLorebook extends NamedBytes {
  /** The app's own id for it. */
  sourceId?: string;
  /** Its path within an install. */
  key?: string;
  /** Where the persona's own references name it. Without these, it is linked under its name. */
  refs?: LorebookPlace[];
}

/** One of a persona's references, or with `variant`, one of that variant's. */
export interface LorebookPlace {
  ref: string;
  variant?: string;
}

export interface WrittenLorebook {
  name: string;
  /** What was written, as it reads back, with the ids of `draft`. */
  back: ReadLorebook;
  draft: LorebookDraft;
  /** The ids of the lorebooks in it. */
  members: string[];
  remarks: Remark[];
}

/** A lorebook on its way out with a persona, or several that were joined. */
export interface OutgoingLorebook {
  refs: LorebookPlace[];
  /** The same object for all the personas of an export that link it. */
  written: WrittenLorebook;
}

/** How lorebooks travel with a target's personas. */
export interface LorebookSlot {
  target: LorebookTarget;
  /** The app links one lorebook to a persona, so several are joined. */
  takesOne?: boolean;
  /** Each is a file of its own beside the persona's, which the target's `write` knows nothing of. */
  isBeside?: boolean;
  /** It is taken apart into the target's file, so it is never spliced into one that it came as. */
  isAlwaysFresh?: boolean;
  /** What is left to do in the app when they travel as files of their own. */
  steps?: string[];
}

/** What can come with a persona, from inside its file or from beside it. */
export interface Attachments {
  portrait?: Uint8Array;
  /** The lorebook that the persona links, in an app that links one. */
  lorebook?: AttachedLorebook;
  /** Its lorebooks, where it can have several. */
  lorebooks?: AttachedLorebook[];
  /** The linked book's name, when only that is known. */
  lorebookName?: string;
  /** Blocks that an account holds outside the persona's row. */
  sharedBlocks?: Block[];
}

/** How a persona is filed, in a library or in an app. */
export type Filing = Partial<Pick<CanonicalPersona, "tags" | "folder">>;

/** One persona as a codec found it. */
export interface Row extends Attachments {
  /** Tells it from the others in its file. */
  key: string;
  /** The app's own identity for it. Never just a name. */
  sourceId?: string;
  /** Others may have that identity too, as two installs may each have a me.png. */
  isIdWeak?: boolean;
  /** The file gave it no name, so it has the file's. */
  isNameless?: boolean;
  isDefault?: boolean;
  draft: PersonaDraft;
  /** The persona's part of the file; `Codec.values` are relative to it. */
  record: Wire;
  /** Where the name is, in a format that keeps it outside the record. */
  namePath?: JsonPath;
  /** Other places in the file that speak of this persona. */
  mentions?: JsonPath[];
  /** Its text ended with a compiled copy of its sections, which reading took off. */
  hadCompiledSections?: boolean;
  /** A character's text before its macros were swapped. */
  unswappedText?: string;
  extras?: PromptExtra[];
  /** The file's own picture is a design, and no portrait. */
  hasFace?: boolean;
  /** Its other pictures. */
  portraits?: (Pick<MediaAsset, "role" | "label"> & { bytes: Uint8Array })[];
  /** The blocks that this record has a place for: any, or those of these ids. By default it has none. */
  blockSlots?: "any" | string[];
  /** By id, whether each shared block is on. Their texts are not in the record. */
  sharedSwitches?: Record<string, boolean>;
  /** The keys of the record that hold those extras, the lorebook and the filing. */
  readKeys?: string[];
  macroValues?: MacroValues;
  /** How the source app had it filed. */
  filing?: Filing & Pick<CanonicalPersona, "notes">;
}

export interface Codec {
  id: string;
  label: string;
  /** Read only when the user asks for a character as a persona. */
  isCharacter?: boolean;
  /** Nothing in such a file says that it is a persona. */
  isGuess?: boolean;
  /** What to know before giving a file of this format back to its app. */
  caution?: string;
  /** Undefined when the payload is not this format. No two codecs take the same payload. */
  read(payload: Payload, carrier: Carrier, siblings: Payload[]): Row[] | undefined;
  /**
   * What a draft looks like in the record. An edit is the difference between two of these, and a fresh
   * file is one laid over a blank record, so a codec states its mapping once.
   */
  values(draft: PersonaDraft, record: Wire): Patch;
  /** The same for tags and the folder, in a format with a place for either. */
  filingValues?(filing: Filing, record: Wire): Patch;
  /** The same for a portrait, in a format that embeds one. It is a PNG, unless it is one of `animations`. */
  portraitValues?(picture: Uint8Array | undefined, record: Wire, carrier: Carrier): Patch;
  /** The files that a new portrait adds to a package or takes out, when it is not the package's avatar. */
  portraitEntries?(picture: Uint8Array | undefined, record: Wire): Entries;
  /** The media types in which its app takes an animated portrait. */
  animations?: string[];
  /** What a file with this persona would break in its app. No such file is made. */
  harm?(draft: PersonaDraft): string | undefined;
  /** Edits a format that spans several payloads; gives the new text of each. `filing` is the change to that. */
  editPayloads?(
    payloads: Payload[],
    before: PersonaDraft,
    after: PersonaDraft,
    filing: Patch,
    isPictureChanged: boolean,
  ): Map<Payload, string>;
  /** Finds the portrait and book that the app keeps beside the file. */
  companions?(row: Row, folder: Folder, fileName: string): Promise<Attachments>;
}

/** A persona file cut out of an account. */
export interface Extract extends Attachments {
  file: NamedBytes;
}

/** A data folder or archive that also holds chats and API keys. Only what it extracts is ever kept. */
export interface Account {
  id: string;
  label: string;
  /** The app works in this folder, so a copy found there lives on and can be written to. */
  isInstall?: boolean;
  /** When the folder is such an account, the only files in it to open, as paths. */
  entryPoints(folder: Folder): Promise<string[][]>;
  /** Undefined when the payload is not this account's main file. */
  extract(payload: Payload, folder: Folder): Promise<Extract[] | undefined>;
}

/** What befell a field on the way out, which reading the file back cannot show. */
export interface Remark {
  field: string;
  label: string;
  fate: Fate;
}

export interface PictureSlot {
  /** One is drawn for a persona without a portrait. */
  isRequired?: boolean;
  size?: { width: number; height: number };
  /** The app keeps the whole picture beside the crop. */
  takesWhole?: boolean;
  /** The media types in which the app takes an animation. */
  animations?: string[];
}

/** A persona on its way into a fresh file. */
export interface Outgoing {
  id: string;
  draft: PersonaDraft;
  /** It is one variant of a persona, so it must not take the id that `own` has. */
  isVariant: boolean;
  /** A file name without extension, safe on every system and unique in this export. */
  stem: string;
  /** Without metadata, as `Target.picture` asks: a PNG, or one of its animations. */
  picture?: Uint8Array;
  /** The portrait without its crop, where the slot takes both and there is a crop. */
  wholePicture?: Uint8Array;
  /** A design to show in place of the portrait, which then travels inside the file. */
  face?: Uint8Array;
  isPictureChanged: boolean;
  /** The stored lorebooks that go with it. */
  lorebooks: OutgoingLorebook[];
  /** Its source record when that is one of `Target.ownFormats`; otherwise empty. */
  own: Wire;
  filing: Filing;
  remarks: Remark[];
}

export interface WriteContext {
  now: Date;
  newId(): string;
}

/** A sentence about one field, in two parts. */
export interface Unused {
  label: string;
  predicate: string;
}

export interface Target {
  id: string;
  label: string;
  summary: string;
  lens: string;
  /** The macros that its readers expand, when they are not those of its lens. */
  macros?: MacroTable;
  /** How to bring the file into the app. */
  steps: string[];
  /** Its one never-injected subtitle, for which the other may stand in. */
  subtitle?: "brief" | "identity.tagline";
  /** Absent when the file has no picture slot. */
  picture?: PictureSlot;
  /** Set when what the persona says could make its files look like another carrier. */
  carrier?: "text";
  /** What to know before using the file. */
  caution?: string;
  /** Source formats whose other values come along. */
  ownFormats?: string[];
  /** A source file of this kind already is this target, so it is spliced instead of written anew. */
  sameAs?: { format: string; carrier: Carrier; extension: string };
  /** All personas go into one file. Otherwise each is written on its own. */
  isCombined?: boolean;
  /** Set when the files are delivered as one zip. */
  archiveName?(context: WriteContext): string;
  /** One file holds a persona with all its variants. */
  holdsVariants?: boolean;
  /** The app reads the pronoun set only with an extension installed. */
  pronounsNeedExtension?: boolean;
  /** Blocks that are sent at an outlet travel as such. */
  holdsOutlets?: boolean;
  /** Why the app would refuse this persona. */
  refusal?(draft: PersonaDraft): string | undefined;
  /** Absent when lorebooks cannot travel with it. */
  lorebookSlot?: LorebookSlot;
  /** They travel unless the user says no. Otherwise they do only on request. */
  carriesLorebooks?: boolean;
  /** A link is an id of one account, and is empty in any that lacks the lorebook. */
  linksLorebooksById?: boolean;
  /** What reading back cannot show: a field that is in the file, but that the app will not use as meant. */
  unused?(back: Row): Unused | undefined;
  write(personas: Outgoing[], context: WriteContext): NamedBytes[];
}

export interface WrittenCopy {
  id: string;
  /** The id of the variant that it was made from. */
  variant?: string;
  fileName: string;
  codec: Codec;
  /** The lorebooks that went with it, and the file that holds each. */
  lorebooks?: { written: WrittenLorebook; fileName: string }[];
}

export interface Written {
  files: NamedBytes[];
  /** Every field of every persona, the kept ones too. */
  report: Loss[];
  /** Personas that the target cannot take. The others are still written. */
  refused: Refusal[];
  /** What to know before using or sharing the files. */
  cautions: string[];
  /** What each written persona reads back as. */
  rows: Row[];
  /** For each of those rows, whose it is and where. */
  copies: WrittenCopy[];
}

export interface Prompt extends Omit<PromptPreview, "expanded"> {
  /** Where the app fills a macro differently from the persona's own values. */
  macroValues?: MacroValues;
}

export interface Platform {
  id: string;
  label: string;
  /** The extensions of its own, without the dot, by which its files are looked for in a folder. */
  extensions?: string[];
  codecs: Codec[];
  accounts?: Account[];
  targets?: Target[];
  lorebookDialects?: Dialect[];
  lorebookTarget?: LorebookTarget;
  /** Absent when no lorebook reaches the app. */
  loreRules?: LoreRules;
  /** Whether this is the picture that the app gives to a persona without one. */
  isStockPicture?(bytes: Uint8Array): boolean;
  /** What the app sends for a row of its own export. `draft` gives the settings that are made in the app. */
  prompt?(row: Row, options: { style?: string; draft: PersonaDraft }): Prompt;
}
