/** Puts personas into an install's `settings.json`: the only way by file to update one in place. */

import { compact } from "es-toolkit";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import type { SendChange } from "../../../shared/reports/export-plan.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { spliceJson } from "../../carriers/json-splice.ts";
import { parseJson } from "../../carriers/json-text.ts";
import { compose, difference, isRecord, type JsonPath, type Patch, patchAt } from "../../carriers/patch.ts";
import { Wire } from "../../carriers/wire.ts";
import { backupCodec } from "./backup.ts";

function parseSettings(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw new StudioError(
      "not-an-install",
      `SillyTavern's settings.json cannot be read. ${messageOf(error)}`,
    );
  }
}

export function readSettings(text: string): Wire {
  const root = new Wire(parseSettings(text));
  if (root.get("power_user").isObject) return root;
  throw new StudioError(
    "not-an-install",
    "This settings.json is not SillyTavern's. Start SillyTavern once, then stop it.",
  );
}

export interface Placed {
  key: string;
  /** What the install is to hold. */
  draft: PersonaDraft;
  /** What it holds now, when it has the persona. */
  present?: PersonaDraft;
  /** The persona's record in the SillyTavern file that it came from, for one that is new here. */
  own: Wire;
}

const WORKING_COPY = ["description", "position", "depth", "role", "lorebook"];

/** What an update changes besides the text. */
function otherChanges(changed: Patch, oldName: string, newName: string): string[] {
  return compact([
    oldName !== newName && `the name (was “${oldName}”)`,
    isRecord(changed.pme) && "blocks" in changed.pme && "the blocks",
    "pronoun" in changed && "the pronouns",
    "title" in changed && "the title",
    ["position", "depth", "role"].some((key) => key in changed) && "the placement",
    "lorebook" in changed && "the lorebook link",
  ]);
}

function personaEdits(
  root: Wire,
  key: string,
  name: string | undefined,
  descriptor: Patch,
): [JsonPath, unknown][] {
  const edits: [JsonPath, unknown][] = [];
  if (name !== undefined) edits.push([root.get("power_user", "personas", key).path, name]);
  if (Object.keys(descriptor).length)
    edits.push([root.get("power_user", "persona_descriptions", key).path, descriptor]);
  if (root.get("user_avatar").value !== key) return edits;
  // The prompt is built from this working copy, and SillyTavern does not refresh it when it starts.
  if (name !== undefined) edits.push([["username"], name]);
  for (const field of WORKING_COPY.filter((each) => each in descriptor)) {
    const suffix = field === "description" ? "" : `_${field}`;
    edits.push([["power_user", `persona_description${suffix}`], descriptor[field]]);
  }
  return edits;
}

/** The settings with a new name for one persona, if one is given, and these values of its descriptor. */
export function withPersonaValues(
  text: string,
  key: string,
  name: string | undefined,
  descriptor: Patch,
): string {
  return spliceJson(text, patchAt(personaEdits(readSettings(text), key, name, descriptor)));
}

type Change = Pick<SendChange, "key" | "name" | "action" | "before" | "after" | "alsoChanged">;

/** Of a persona that the install has, only the values that change are touched. */
export function mergeIntoSettings(text: string, placed: Placed[]): { text: string; changes: Change[] } {
  const root = readSettings(text);
  const settings = root.get("power_user");
  const edits: [JsonPath, unknown][] = [];
  const changes = placed.map(({ key, draft, present, own }): Change => {
    const stored = settings.get("persona_descriptions", key);
    const values = backupCodec.values(draft, stored);
    const changed = present
      ? difference(backupCodec.values(present, stored), values)
      : compose(own.value, values);
    const newName = present?.body.name === draft.body.name ? undefined : draft.body.name;
    edits.push(
      ...personaEdits(
        root,
        key,
        newName,
        stored.isObject || !present || !Object.keys(changed).length ? changed : values,
      ),
    );
    return {
      key,
      name: draft.body.name,
      action: present ? "update" : "add",
      before: present?.body.content ?? "",
      after: String(values.description),
      alsoChanged: present ? otherChanges(changed, present.body.name, draft.body.name) : [],
    };
  });
  return { text: edits.length ? spliceJson(text, patchAt(edits)) : text, changes };
}
