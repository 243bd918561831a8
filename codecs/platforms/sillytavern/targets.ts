import type { NamedBytes } from "../../carriers/bytes.ts";
import { compose } from "../../carriers/patch.ts";
import type { Outgoing, Target, WriteContext } from "../../codec.ts";
import { jsonFile, uniqueNames } from "../../common/file-names.ts";
import { AVATARS_FOLDER, backupCodec, WORLDS_FOLDER, worldNames } from "./backup.ts";

const AVATAR_SIZE = { width: 512, height: 768 };

const dayOf = ({ now }: WriteContext): string => now.toISOString().slice(0, 10).replaceAll("-", "");

/** Restore skips a key that it already has, so an edit arrives only under a new one. */
function freshKey({ draft }: Outgoing, index: number, { now }: WriteContext): string {
  return `${now.getTime() + index}-${draft.body.name.replace(/[^A-Za-z0-9]/g, "").slice(0, 40)}.png`;
}

/** Each book once. Two different books of one name get different files, and each persona links its own. */
export function lorebookFiles(personas: Outgoing[]): { files: NamedBytes[]; links: (string | undefined)[] } {
  const unique = uniqueNames();
  const placed = new Map<string, NamedBytes>();
  const links = personas.map(({ draft, lorebooks }) => {
    const names = [...worldNames(draft)].map(([ref, name]) => {
      const lorebook = lorebooks.get(ref);
      if (!lorebook) return name;
      const identity = `${name}/${draft.lorebookRefs?.[ref]?.lorebook}`;
      if (!placed.has(identity)) placed.set(identity, { name: unique(name), bytes: lorebook.bytes });
      return placed.get(identity)?.name;
    });
    return names[0];
  });
  return { files: [...placed.values()], links };
}

/** There is no `default_persona`: Restore would make it the user's default without asking. */
function backupFile(
  personas: Outgoing[],
  context: WriteContext,
  links: (string | undefined)[] = [],
): NamedBytes {
  const byKey = (value: (persona: Outgoing, index: number) => unknown): unknown =>
    Object.fromEntries(
      personas.map((persona, index) => [freshKey(persona, index, context), value(persona, index)]),
    );
  return jsonFile(`personas_${dayOf(context)}.json`, {
    personas: byKey(({ draft }) => draft.body.name),
    persona_descriptions: byKey(({ draft, own }, index) =>
      compose(own.value, backupCodec.values(draft, own), links[index] && { lorebook: links[index] }),
    ),
  });
}

export const backupTarget: Target = {
  id: "sillytavern",
  label: "SillyTavern backup",
  summary: "One JSON file for Restore. Text and placement only: no portraits or lorebook entries.",
  lens: "sillytavern",
  steps: [
    "In SillyTavern, open Persona Management and press Restore.",
    "Pick the saved file. The personas are added beside the ones you have, with placeholder pictures.",
  ],
  subtitle: "identity.tagline",
  ownFormats: [backupCodec.id],
  pronounsNeedExtension: true,
  isCombined: true,
  write: (personas, context) => [backupFile(personas, context)],
};

// The order matters: on a reload SillyTavern turns each unknown picture into an empty persona, and Restore
// then skips that key.
const BUNDLE_STEPS = [
  "Unzip the file. Open SillyTavern in your browser, and leave the page open.",
  "Copy the User Avatars and worlds folders into data/default-user/ in SillyTavern, merging with the ones there.",
  "Without reloading the page, open Persona Management, press Restore, and pick the personas JSON.",
  "Now reload the page, so that it lists the lorebooks.",
];

export const bundleTarget: Target = {
  id: "sillytavern-bundle",
  label: "SillyTavern bundle",
  summary: "A zip of the backup with portraits and lorebooks.",
  lens: "sillytavern",
  steps: BUNDLE_STEPS,
  subtitle: "identity.tagline",
  // One key without a picture makes Restore rebuild its list, and lose the others.
  picture: { isRequired: true, size: AVATAR_SIZE },
  ownFormats: [backupCodec.id],
  pronounsNeedExtension: true,
  isCombined: true,
  carriesLorebooks: true,
  archiveName: (context) => `sillytavern-personas-${dayOf(context)}.zip`,
  write: (personas, context) => {
    const { files, links } = lorebookFiles(personas);
    const steps = BUNDLE_STEPS.map((step, index) => `${index + 1}. ${step}\r\n`).join("");
    return [
      backupFile(personas, context, links),
      ...personas.map((persona, index) => ({
        name: `${AVATARS_FOLDER}/${freshKey(persona, index, context)}`,
        bytes: persona.picture as Uint8Array,
      })),
      ...files.map(({ name, bytes }) => ({ name: `${WORLDS_FOLDER}/${name}.json`, bytes })),
      { name: "README.txt", bytes: Buffer.from(steps) },
    ];
  },
};
