/** Lorebooks come as SillyTavern's World Info (entries by id) or a card's `character_book` (a list). */
import { snakeCase } from "es-toolkit";
import type { LorebookEntry } from "../../shared/lorebook/lorebook.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { decodeText } from "../carriers/bytes.ts";
import { parseJson } from "../carriers/json-text.ts";
import { Wire } from "../carriers/wire.ts";

/** The references that mean something on a platform: its own, and those that the user typed. */
export function refsFor(platform: string, { body, lorebookRefs }: PersonaDraft): string[] {
  return (body.knowledgeRefs ?? []).filter(
    (ref) => !lorebookRefs?.[ref] || lorebookRefs[ref].platform === platform,
  );
}

function lorebookIn(root: Wire): Wire {
  return root.get("spec").is("lorebook_v3") ? root.get("data") : root;
}

export function isLorebook(root: Wire): boolean {
  const entries = lorebookIn(root).get("entries");
  return entries.isObject || Array.isArray(entries.value);
}

function entriesIn(bytes: Uint8Array): Wire {
  const root = new Wire(parseJson(decodeText(bytes)));
  if (!isLorebook(root))
    throw new StudioError("not-a-lorebook", "The file is not a lorebook: it has no entries.");
  return lorebookIn(root).get("entries");
}

/** World Info settings that a card keeps under `extensions`, some by the same name and some in snake case. */
const EXTENSION_SETTINGS = `depth role selectiveLogic probability useProbability sticky cooldown delay group
  vectorized triggers scanDepth caseSensitive matchWholeWords useGroupScoring excludeRecursion preventRecursion
  ignoreBudget groupOverride matchPersonaDescription matchCharacterDescription matchCharacterPersonality
  matchCharacterDepthPrompt matchScenario matchCreatorNotes delayUntilRecursion groupWeight automationId
  outletName displayIndex`.split(/\s+/);

function worldInfoEntry(entry: Wire, uid: number): Record<string, unknown> {
  const extensions = entry.get("extensions");
  const settings = EXTENSION_SETTINGS.map((name) => [
    name,
    extensions.get(name).or(extensions.get(snakeCase(name))).value,
  ]);
  return {
    uid,
    key: entry.get("keys").or(entry.get("key")).words(),
    keysecondary: entry.get("secondary_keys").or(entry.get("keysecondary")).words(),
    comment: entry.get("comment").trimmed() ?? entry.get("name").trimmed() ?? "",
    content: entry.get("content").text() ?? "",
    constant: entry.get("constant").flag() ?? false,
    selective: entry.get("selective").flag() ?? false,
    order: entry.get("insertion_order").number() ?? 100,
    position: extensions.get("position").number() ?? (entry.get("position").is("after_char") ? 1 : 0),
    disable: entry.get("enabled").flag() === false,
    ...Object.fromEntries(settings),
  };
}

/** SillyTavern accepts a bare `character_book`, but its entries then never fire. World Info stays as it is. */
export function asWorldInfo(bytes: Uint8Array): Uint8Array {
  const entries = entriesIn(bytes);
  if (entries.isObject) return bytes;
  const converted = entries.items().map((entry, uid) => [uid, worldInfoEntry(entry, uid)]);
  return Buffer.from(JSON.stringify({ entries: Object.fromEntries(converted) }, null, 4));
}

export function readLorebookEntries(bytes: Uint8Array): LorebookEntry[] {
  return entriesIn(asWorldInfo(bytes))
    .entries()
    .map(([, entry]) => ({
      title: entry.get("comment").trimmed() ?? "",
      keys: entry.get("key").words(),
      content: entry.get("content").text() ?? "",
      enabled: !entry.get("disable").flag(),
      constant: entry.get("constant").flag() ?? false,
    }));
}
