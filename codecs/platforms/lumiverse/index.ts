import { type LoreRules, USUAL_LORE } from "../../../shared/lorebook/placed-lore.ts";
import { NEUTRAL_PRONOUNS } from "../../../shared/persona/pronouns.ts";
import type { Platform, Prompt, Row } from "../../codec.ts";
import { outlineAround } from "../../common/outline.ts";
import { sharedSwitches } from "./addons.ts";
import { accountArchive } from "./archive.ts";
import { cardExport, flatExport, worldBook, worldBookTarget } from "./lorebook.ts";
import { metadataOf, personasFileCodec, recordCodec } from "./record.ts";
import { archiveTarget, personasFileTarget } from "./targets.ts";

function lumiversePrompt({ draft: { body }, record, macroValues }: Row): Prompt {
  const on = (body.blocks ?? []).filter(({ enabled }) => enabled);
  const sent = on.filter(({ outlet }) => !outlet).map(({ text }) => text.trim());
  const shared =
    Object.values(sharedSwitches(metadataOf(record))).filter(Boolean).length -
    on.filter((block) => block.shared).length;
  const pronouns = body.identity?.pronounSet;
  const notes = [
    "Shown with the stock preset. Pronouns reach the model only through macros such as {{sub}}.",
  ];
  if (shared > 0)
    notes.push(
      `${shared} shared add-on${shared > 1 ? "s are" : " is"} not in the file; Lumiverse adds the ones it has.`,
    );
  return {
    raw: [body.content, ...sent].filter(Boolean).join("\n"),
    outline: outlineAround({ before: "<userpersona>\nUser persona:", after: "</userpersona>" }),
    notes,
    // Each form falls back on its own, whatever the others are.
    macroValues: {
      subjective: pronouns?.subjective.trim() || NEUTRAL_PRONOUNS.subjective,
      objective: pronouns?.objective.trim() || NEUTRAL_PRONOUNS.objective,
      possessive: pronouns?.possessive.trim() || NEUTRAL_PRONOUNS.possessive,
      reflexive: macroValues?.reflexive ?? NEUTRAL_PRONOUNS.reflexive,
      standalone: macroValues?.standalone ?? NEUTRAL_PRONOUNS.standalone,
    },
  };
}

const loreRules: LoreRules = {
  scan: {
    scanDepth: Infinity,
    matchWholeWords: false,
    recursive: true,
    maxRecursion: 3,
    includesNames: false,
  },
  slots: {
    ...USUAL_LORE.slots,
    "before-character": "before-main",
    "after-character": "after-main",
    marker: undefined,
  },
  joiner: "\n\n",
};

export const lumiverse: Platform = {
  id: "lumiverse",
  label: "Lumiverse",
  extensions: ["lvbak"],
  codecs: [personasFileCodec, recordCodec],
  accounts: [accountArchive],
  targets: [archiveTarget, personasFileTarget],
  lorebookDialects: [worldBook, flatExport, cardExport],
  lorebookTarget: worldBookTarget,
  loreRules,
  prompt: lumiversePrompt,
};
