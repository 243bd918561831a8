/** Puts personas into an install's `settings.json`: the only way by file to update one in place. */
import { compact } from "es-toolkit";
import { DEFAULT_DEPTH } from "../../../shared/lenses/platform-fields.ts";
import type { SendChange } from "../../../shared/reports/export-plan.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { spliceJson } from "../../carriers/json-splice.ts";
import { parseJson } from "../../carriers/json-text.ts";
import { compose, type JsonPath, type Patch, patchAt } from "../../carriers/patch.ts";
import { Wire } from "../../carriers/wire.ts";
import type { Outgoing } from "../../codec.ts";
import type { Exportable } from "../../write/outgoing.ts";
import { backupCodec, FIRST_RUN_KEY } from "./backup.ts";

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

/** The persona's own key where the install has it; else one made from its id, so that sending again updates. */
export function keyInInstall({ id, draft, source }: Exportable, settings: Wire): string {
  const own = source?.file.codec === backupCodec ? source : undefined;
  const name = own && settings.get("power_user", "personas", own.key).text();
  const isPlainName = own && !/[\\/]/.test(own.key) && /\.\w+$/.test(own.key);
  const isThere =
    name !== undefined &&
    (own?.key !== FIRST_RUN_KEY || [own.imported.body.name, draft.body.name].includes(name));
  return own && isPlainName && isThere ? own.key : `studio-${id}.png`;
}

export interface Placed {
  key: string;
  persona: Outgoing;
  /** The file name of its first lorebook in the install. */
  lorebook?: string;
}

/** What an update changes besides the text. A missing key counts as what SillyTavern takes it for. */
function otherChanges(stored: Wire, descriptor: Patch, [oldName, newName]: [string, string]): string[] {
  const differs = (key: string, ifAbsent: unknown): boolean =>
    (stored.get(key).value ?? ifAbsent) !== (descriptor[key] ?? ifAbsent);
  return compact([
    oldName !== newName && `the name (was “${oldName}”)`,
    differs("title", "") && "the title",
    (differs("position", 0) || differs("depth", DEFAULT_DEPTH) || differs("role", 0)) && "the placement",
    differs("lorebook", "") && "the lorebook link",
  ]);
}

export function mergeIntoSettings(text: string, placed: Placed[]): { text: string; changes: SendChange[] } {
  const root = readSettings(text);
  const settings = root.get("power_user");
  const edits: [JsonPath, unknown][] = [];
  const changes = placed.map(({ key, persona: { draft, own }, lorebook }): SendChange => {
    const [name, stored] = [settings.get("personas", key), settings.get("persona_descriptions", key)];
    // What the install has beyond our fields, such as its links to characters, is newer than our copy of it.
    const descriptor: Patch = {
      ...(!name.exists && compose(own.value)),
      ...backupCodec.values(draft, stored),
      ...(lorebook && { lorebook }),
    };
    edits.push([name.path, draft.body.name], [stored.path, descriptor]);
    if (root.get("user_avatar").value === key) {
      // The prompt is built from this working copy, and SillyTavern does not refresh it when it starts.
      edits.push(
        [["username"], draft.body.name],
        [["power_user", "persona_description"], descriptor.description],
      );
      for (const field of ["position", "depth", "role", "lorebook"]) {
        edits.push([["power_user", `persona_description_${field}`], descriptor[field]]);
      }
    }
    return {
      key,
      name: draft.body.name,
      action: name.exists ? "update" : "add",
      before: stored.get("description").text() ?? "",
      after: String(descriptor.description),
      alsoChanged: name.exists ? otherChanges(stored, descriptor, [name.text() ?? "", draft.body.name]) : [],
    };
  });
  return { text: spliceJson(text, patchAt(edits)), changes };
}
