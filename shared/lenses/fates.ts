/** What can become of a field in an export, as data, and the words for each. */

export type LossKind = "kept" | "folded" | "moved" | "changed" | "dropped";

type Verb = keyof typeof PLURAL_VERBS;
type Wording = [kind: LossKind, verb: Verb | "", rest: string];

const PLURAL_VERBS = {
  is: "are",
  has: "have",
  does: "do",
  changes: "change",
  arrives: "arrive",
  stays: "stay",
  stands: "stand",
  travels: "travel",
} as const;

const PLURAL_FIELDS = [
  "traits",
  "identity.pronouns",
  "knowledgeRefs",
  "sections.quirks",
  "tags",
  "variants",
  "media.portraits",
];

export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

const PLAIN = {
  kept: ["kept", "is", "kept."],
  "no-place": ["dropped", "has", "no place in this file."],
  "not-in-text": ["dropped", "is", "not part of this text."],
  "not-whole": ["dropped", "does", "not arrive whole."],
  overridden: ["dropped", "is", "not sent, because the text overrides the sections."],
  "unsent-text": ["dropped", "is", "prompt text that stays behind."],
  "switched-off": ["dropped", "is", "off, and this file has no place for a block that is off."],
  unlinked: ["dropped", "is", "not linked: the references mean nothing to this app."],
  folded: ["folded", "is", "folded into the text."],
  appended: ["folded", "is", "added to the text."],
  "read-as-sections": ["moved", "has", "labelled paragraphs that the app reads as sections."],
  "as-tagline": ["moved", "stands", "in for the tagline."],
  "as-brief": ["moved", "stands", "in for the brief."],
  "as-pronoun-set": ["moved", "travels", "as the pronoun set."],
  "to-extension": ["moved", "travels", "only to the Pronouns extension."],
  "as-pronouns": ["moved", "travels", "as plain pronouns."],
  respaced: ["changed", "arrives", "with different spacing."],
  "no-blank-lines": ["changed", "arrives", "without blank lines."],
  "entries-left": ["changed", "is", "linked by name; their entries are not in this file."],
  "by-id": [
    "changed",
    "is",
    "linked by id only: in an account that lacks the lorebook, the link arrives empty.",
  ],
  "as-linked": ["changed", "is", "narrowed to the one that this file links already."],
  "not-taken": ["dropped", "stays", "behind, unless the export takes them along."],
  joined: ["moved", "is", "joined into one, as the app links only one."],
  beside: ["moved", "travels", "as separate files, which are imported on their own."],
  cropped: ["changed", "is", "cropped as you set it."],
  flattened: ["changed", "arrives", "as a still: only the first frame of the animation."],
  translated: ["changed", "", "are written as this app spells them."],
  "for-extension": [
    "changed",
    "",
    "are written for the Pronouns extension, and are sent as typed without it.",
  ],
  "spelt-out": ["changed", "", "are spelt out as words."],
} satisfies Record<string, Wording>;

export type Fate =
  | { reason: keyof typeof PLAIN }
  | { reason: "replaced"; from: string; to: string }
  | { reason: "fitted" | "scaled"; width: number; height: number }
  | { reason: "narrowed" | "no-entries"; name: string }
  | { reason: "literal-macros" | "left-behind"; names: string[] }
  /** What the library holds of it is missing or damaged. */
  | { reason: "unreadable"; cause: string }
  /** Only the platform knows why its app will not use a field, so the words are the platform's. */
  | { reason: "unused"; predicate: string };

function wordingOf(fate: Fate): Wording {
  switch (fate.reason) {
    case "replaced":
      return ["changed", "changes", `from “${fate.from}” to “${fate.to}”.`];
    case "fitted":
      return ["changed", "is", `fitted to ${fate.width} × ${fate.height}.`];
    case "scaled":
      return ["changed", "is", `scaled down to ${fate.width} × ${fate.height}.`];
    case "narrowed":
      return ["changed", "is", `narrowed to “${fate.name}”, as the app links only one.`];
    case "no-entries":
      return ["changed", "is", `linked by name only: the entries of “${fate.name}” were never imported.`];
    case "literal-macros":
      return ["changed", "", `that this app will send as typed: ${listed(fate.names)}.`];
    case "left-behind":
      return ["dropped", "stays", `behind: ${listed(fate.names)}.`];
    case "unreadable":
      return ["dropped", "is", `left out. ${fate.cause}`];
    case "unused":
      return ["changed", "", fate.predicate];
    default:
      return PLAIN[fate.reason];
  }
}

/** All of the sentence after its subject, which is these fields. */
export function predicateOf(fate: Fate, fields: string[]): string {
  const [, verb, rest] = wordingOf(fate);
  if (!verb) return rest;
  const isPlural = fields.length > 1 || PLURAL_FIELDS.includes(fields[0] ?? "");
  return `${isPlural ? PLURAL_VERBS[verb] : verb} ${rest}`;
}

export const kindOf = (fate: Fate): LossKind => wordingOf(fate)[0];
