import type { NamedBytes } from "../../carriers/bytes.ts";
import { compose } from "../../carriers/patch.ts";
import type { Outgoing, Target, WriteContext, WrittenLorebook } from "../../codec.ts";
import { jsonFile, safeStem, uniqueNames } from "../../common/file-names.ts";
import { AVATARS_FOLDER, backupCodec, worldNames, worldPath } from "./backup.ts";
import { worldInfoTarget } from "./lorebook.ts";

const AVATAR_SIZE = { width: 512, height: 768 };

const dayOf = ({ now }: WriteContext): string => now.toISOString().slice(0, 10).replaceAll("-", "");

/** Restore skips a key that it already has, so an edit arrives only under a new one. */
function freshKey({ draft }: Outgoing, index: number, { now }: WriteContext): string {
  return `${now.getTime() + index}-${draft.body.name.replace(/[^A-Za-z0-9]/g, "").slice(0, 40)}.png`;
}

export interface WorldFile extends NamedBytes {
  written: WrittenLorebook;
}

/** Each book once. Two different books of one name get different files, and each persona links its own. */
export function lorebookFiles(personas: Outgoing[]): { files: WorldFile[]; links: (string | undefined)[] } {
  const unique = uniqueNames();
  const placed = new Map<string, WorldFile>();
  const links = personas.map(({ draft, lorebooks: [lorebook] }) => {
    const names = worldNames(draft);
    const [first = ""] = names.keys();
    if (!lorebook) return names.get(first);
    const { refs, written } = lorebook;
    const parts = refs.flatMap(({ ref }) => names.get(ref) ?? []);
    const name = written.members.length > 1 ? safeStem(parts.join(" + ")) : (parts[0] as string);
    const identity = `${name}/${written.members}`;
    if (!placed.has(identity))
      placed.set(identity, { name: unique(name), bytes: written.back.file.bytes, written });
    // A lorebook that is only named, and comes first, is SillyTavern's own link, and stays.
    const isLinked = draft.lorebookRefs?.[first]?.lorebook;
    return isLinked ? placed.get(identity)?.name : names.get(first);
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
  summary:
    "One JSON file for Restore. Text and placement only: no portraits, and lorebooks only as separate files.",
  lens: "sillytavern",
  steps: [
    "In SillyTavern, open Persona Management and press Restore.",
    "Pick the saved file. The personas are added beside the ones you have, with placeholder pictures.",
  ],
  subtitle: "identity.tagline",
  ownFormats: [backupCodec.id],
  pronounsNeedExtension: true,
  isCombined: true,
  lorebookSlot: {
    target: worldInfoTarget,
    takesOne: true,
    steps: [
      "Open World Info, press Import, and pick each lorebook's file. Keep its name: the persona links it by that.",
    ],
  },
  write: (personas, context) => {
    const { files, links } = lorebookFiles(personas);
    return [
      backupFile(personas, context, links),
      ...files.map(({ name, bytes }) => ({ name: `${name}.json`, bytes })),
    ];
  },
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
  lorebookSlot: { target: worldInfoTarget, takesOne: true },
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
      ...files.map(({ name, bytes }) => ({ name: worldPath(name), bytes })),
      { name: "README.txt", bytes: Buffer.from(steps) },
    ];
  },
};
