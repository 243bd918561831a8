/** An install's `settings.json`, as the extension would see it in a tab. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../../../../codecs/carriers/bytes.ts";
import { spliceJson } from "../../../../codecs/carriers/json-splice.ts";
import { compose, difference, isRecord } from "../../../../codecs/carriers/patch.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { readSettings, withPersonaValues } from "../../../../codecs/platforms/sillytavern/merge-settings.ts";
import {
  type Receipt,
  STATE_KEY,
  tabState,
  type Values,
} from "../../../../sillytavern-extension/protocol/messages.ts";
import { type Settings, valuesOf } from "../../../../sillytavern-extension/protocol/personas.ts";

export interface SettingsFile extends Settings {
  text: string;
  /** The extensions that the user has switched off. */
  disabled: unknown[];
}

const asRecord = (value: unknown): Values => (isRecord(value) ? value : {});

function parseSettingsFile(text: string): SettingsFile {
  const root = readSettings(text);
  const [powerUser, extensions] = [root.get("power_user"), root.get("extension_settings")];
  return {
    text,
    inUse: root.get("user_avatar").value,
    powerUser: {
      ...asRecord(powerUser.value),
      personas: asRecord(powerUser.get("personas").value),
      persona_descriptions: asRecord(powerUser.get("persona_descriptions").value),
    },
    state: tabState.safeParse(extensions.get(STATE_KEY).value).data ?? { receipts: {} },
    disabled: extensions
      .get("disabledExtensions")
      .items()
      .map(({ value }) => value),
  };
}

export async function readSettingsFile(folder: string): Promise<SettingsFile> {
  return parseSettingsFile(decodeText(await readFile(join(folder, SETTINGS_FILE))));
}

/** The text with one persona changed from `before` to `after`, and with the receipt that a tab would have left. */
export function withPersona(
  settings: SettingsFile,
  key: string,
  { before, after, receipt }: { before: Values; after: Values; receipt?: Receipt },
): string {
  const { state, powerUser } = settings;
  const isHeld = state.held?.key === key;
  const isThere = valuesOf(settings, key, true) && isRecord(powerUser.persona_descriptions[key]);
  const changes = difference(before, after);
  const { name, ...descriptor } = isThere && !isHeld ? changes : { ...changes, ...after };
  const text = withPersonaValues(settings.text, key, name as string | undefined, descriptor);
  const own = {
    ...(isHeld && { held: undefined }),
    ...(receipt && { receipts: { [key]: difference(asRecord(state.receipts[key]), compose(receipt)) } }),
  };
  return Object.keys(own).length ? spliceJson(text, { extension_settings: { [STATE_KEY]: own } }) : text;
}
