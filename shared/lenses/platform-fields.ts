/** The one place that decides what each lens shows. Tests hold it to what the codecs really write. */
import { FIELD_PATHS, type FieldPath } from "../persona/body-fields.ts";
import {
  ANGLE_NAME_MACROS,
  EXTENSION_MACROS,
  type MacroTable,
  NAME_MACROS,
  PRONOUN_MACROS,
  runTimeMacros,
} from "./macros.ts";

/**
 * How an app takes a field: in a slot of its own, folded into its one text, or only by hand because its
 * files have no place for a setting that the app does have.
 */
export type Carriage = "kept" | "folded" | "set-in-app";

export interface Stop {
  id: string;
  label: string;
  where: string;
  /** The further settings that this stop uses. */
  inputs: readonly ("depth" | "role")[];
}

export interface Lens {
  id: string;
  label: string;
  /** A field that is missing here stays behind. */
  fields: Partial<Record<FieldPath, Carriage>>;
  stops: readonly Stop[];
  /** The stop that the app uses when none of its own is set. */
  defaultStop?: string;
  placementNote?: string;
  /** The app stores a placement, and does not go by it. */
  ignoresPlacement?: boolean;
  macros: MacroTable;
  /** The app builds the persona's block with its macros still in it. */
  expandsMacrosLater?: boolean;
  /** The app sends the text only while every section is empty. */
  sectionsReplaceText?: boolean;
  /** The export that the preview is built from, and that the export dialog offers first. */
  target: string;
  /** How the app shows a portrait; `aspect` is width over height. */
  portraitShape: { aspect: number; round: boolean };
  /** The ways the app can wrap the text, the default first. */
  previewStyles?: readonly { id: string; label: string }[];
}

const ROLECALL_STOPS: readonly Stop[] = [
  { id: "world", label: "World", where: "In the opening context", inputs: [] },
  { id: "character", label: "Character", where: "After the character's description", inputs: [] },
  { id: "scene", label: "Scene", where: "Inside the scene context", inputs: [] },
  { id: "depth", label: "Depth", where: "A set number of messages back", inputs: ["depth"] },
];

const SILLYTAVERN_STOPS: readonly Stop[] = [
  { id: "prompt", label: "In prompt", where: "Beside the main prompt", inputs: [] },
  { id: "author_note_top", label: "Note top", where: "Ahead of the author's note", inputs: [] },
  { id: "author_note_bottom", label: "Note bottom", where: "Behind the author's note", inputs: [] },
  { id: "in_chat", label: "In chat", where: "As a message in the history", inputs: ["depth", "role"] },
  { id: "none", label: "None", where: "Not sent at all", inputs: [] },
];

export const ALL_STOPS: readonly Stop[] = [...ROLECALL_STOPS, ...SILLYTAVERN_STOPS];
export const DEFAULT_DEPTH = 2;

const under = (group: string): FieldPath[] => FIELD_PATHS.filter((path) => path.startsWith(`${group}.`));
const carried = (carriage: Carriage, ...paths: FieldPath[]): Lens["fields"] =>
  Object.fromEntries(paths.map((path) => [path, carriage]));

const ONE_TEXT = {
  ...carried("kept", "name", "content", "media.portrait"),
  ...carried("folded", ...under("sections")),
};
const PLACEMENT: FieldPath[] = ["chatInjection.position", "chatInjection.depth", "chatInjection.role"];
const CARD = { aspect: 2 / 3, round: false };
const SQUARE = { aspect: 1, round: false };
const CIRCLE = { aspect: 1, round: true };

const SILLYTAVERN_MACROS: MacroTable = {
  ...NAME_MACROS,
  ...ANGLE_NAME_MACROS,
  ...EXTENSION_MACROS,
  "{{group}}": "char",
  "{{newline}}": "newline",
  "{{//}}": "comment",
  ...runTimeMacros("random roll pick if else /if time date weekday isotime isodate trim noop model"),
  ...runTimeMacros("getvar setvar addvar incvar decvar getglobalvar setglobalvar lastMessage"),
  ...runTimeMacros("persona description personality scenario"),
};

const LUMIVERSE_MACROS: MacroTable = {
  ...NAME_MACROS,
  ...PRONOUN_MACROS,
  ...runTimeMacros("persona userPersona isNarrator persona_outlet"),
};

const MARINARA_MACROS: MacroTable = {
  ...NAME_MACROS,
  "{{username}}": "user",
  "{{//}}": "comment",
  ...runTimeMacros("persona personaDescription personaPersonality personaBackstory personaAppearance"),
  ...runTimeMacros("personaScenario userNamePhonetic persona_about description personality"),
};

const FULL: Lens = {
  id: "full",
  label: "All",
  fields: carried("kept", ...FIELD_PATHS),
  stops: ALL_STOPS,
  defaultStop: "character",
  macros: { ...LUMIVERSE_MACROS, ...SILLYTAVERN_MACROS, ...MARINARA_MACROS },
  target: "card-png",
  portraitShape: CARD,
};

export const LENSES: readonly Lens[] = [
  FULL,
  {
    id: "rolecall",
    label: "RoleCall",
    fields: {
      ...carried("kept", "name", "brief", "content", ...under("sections"), "sectionOrder", "traits"),
      ...carried("kept", "identity.tagline", "identity.age", "identity.height", "identity.pronouns"),
      ...carried("kept", ...under("presentation"), "knowledgeRefs", "rating", "media.portrait"),
      ...carried("set-in-app", "chatInjection.position", "chatInjection.depth", "chatInjection.wrapper"),
    },
    stops: ROLECALL_STOPS,
    defaultStop: "character",
    placementNote: "RoleCall's files carry no placement or wrapper. Set them in RoleCall after importing.",
    macros: NAME_MACROS,
    expandsMacrosLater: true,
    sectionsReplaceText: true,
    target: "rolecall-png",
    portraitShape: CARD,
  },
  {
    id: "sillytavern",
    label: "SillyTavern",
    fields: {
      ...ONE_TEXT,
      ...carried("kept", "identity.tagline", "identity.pronounSet", "knowledgeRefs", ...PLACEMENT),
    },
    stops: SILLYTAVERN_STOPS,
    defaultStop: "prompt",
    macros: SILLYTAVERN_MACROS,
    target: "sillytavern-bundle",
    portraitShape: { aspect: 2 / 3, round: true },
    previewStyles: [
      { id: "chat", label: "Chat Completion" },
      { id: "text", label: "Text Completion" },
    ],
  },
  {
    id: "lumiverse",
    label: "Lumiverse",
    fields: {
      ...ONE_TEXT,
      ...carried("kept", "identity.tagline", "identity.pronounSet", "knowledgeRefs", ...PLACEMENT),
    },
    stops: SILLYTAVERN_STOPS,
    defaultStop: "prompt",
    placementNote: "Lumiverse saves these settings, but its preset alone decides where the text goes.",
    ignoresPlacement: true,
    macros: LUMIVERSE_MACROS,
    target: "lumiverse-archive",
    portraitShape: SQUARE,
  },
  {
    id: "marinara",
    label: "Marinara",
    fields: {
      ...ONE_TEXT,
      ...carried("kept", "brief", "sections.appearance", "sections.personality", "sections.history"),
      ...carried("kept", "attribution.creator", "attribution.version"),
    },
    stops: [],
    macros: MARINARA_MACROS,
    target: "marinara",
    portraitShape: CIRCLE,
    previewStyles: [
      { id: "xml", label: "XML" },
      { id: "markdown", label: "Markdown" },
      { id: "none", label: "No wrap" },
    ],
  },
  {
    id: "risu",
    label: "RisuAI",
    fields: { ...ONE_TEXT, ...carried("kept", "brief") },
    stops: [],
    macros: { ...NAME_MACROS, ...ANGLE_NAME_MACROS },
    target: "risu-png",
    portraitShape: SQUARE,
  },
  {
    id: "lettuce",
    label: "LettuceAI",
    fields: { ...ONE_TEXT, ...carried("kept", "brief", "attribution.createdAt") },
    stops: [],
    macros: NAME_MACROS,
    target: "uec",
    portraitShape: CIRCLE,
  },
  {
    id: "textgen",
    label: "text-generation-webui",
    fields: ONE_TEXT,
    stops: [],
    macros: { ...NAME_MACROS, "<user>": "user", "<bot>": "char" },
    target: "textgen",
    portraitShape: CIRCLE,
  },
];

/** For every site with only a paste box. It has no file format, so it is not one of `LENSES`. */
export const PASTE_LENS: Lens = {
  id: "paste",
  label: "Paste box",
  fields: {
    ...ONE_TEXT,
    ...carried(
      "folded",
      "identity.age",
      "identity.height",
      "identity.pronouns",
      "identity.pronounSet",
      "traits",
    ),
  },
  stops: [],
  macros: { ...NAME_MACROS, ...PRONOUN_MACROS },
  target: "text",
  portraitShape: CIRCLE,
};

/** The paste lens is chosen as `paste:` and a site's id. */
export const lensOfSite = (siteId: string): string => `${PASTE_LENS.id}:${siteId}`;
export const siteOfLens = (id: string): string | undefined => /^paste(?::|$)(.*)/.exec(id)?.[1];

/** An unknown id gets the lens that hides nothing. */
export function lensFor(id: string): Lens {
  if (siteOfLens(id) !== undefined) return PASTE_LENS;
  return LENSES.find((lens) => lens.id === id) ?? FULL;
}

export function injectionsForProfile(profile: string): readonly Stop[] {
  return lensFor(profile).stops;
}
