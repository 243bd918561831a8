/** What a source record holds that no body field does. Found by comparison, so no codec has to list it. */
import { isFilled } from "../../shared/persona/body-fields.ts";
import { isRecord, matchKey, type Patch } from "../carriers/patch.ts";
import { Wire } from "../carriers/wire.ts";
import type { Codec, Row } from "../codec.ts";

export interface KeptValue {
  key: string;
  value: string;
}

/** Ids, times and markers: they go back with the file, but nobody would miss them in another app. */
const BOOKKEEPING =
  /^(id|\w+_id|\w+ImageId|type|kind|schema\w*|version|versioningEnabled|charaHash|\w*source|(original)?(created|updated|exported|imported)_?(at|by)|is_?(default|active)|avatar_?(path|base64|data)?)$/i;
/** The studio's mark on its own copy. It is apart from `BOOKKEEPING`, which stored fingerprints depend on. */
const OWN_MARK = /(^|\.)persona_studio_\w+$/;
const LONGEST_SHOWN = 600;

function essence(wire: Wire): unknown {
  const { value } = wire.decoded();
  if (isRecord(value)) {
    const members = wire
      .decoded()
      .entries()
      .filter(([key]) => !BOOKKEEPING.test(key));
    return Object.fromEntries(members.map(([key, member]) => [key, essence(member)]));
  }
  return value === false || value === 0 || wire.is("false") ? undefined : wire.is("true") ? true : value;
}

function unmapped(record: Wire, mapped: Patch, prefix: string): KeptValue[] {
  return record.entries().flatMap(([key, member]) => {
    const mappedKey = matchKey(mapped, key);
    if (Object.hasOwn(mapped, mappedKey)) {
      const inner = new Wire(mapped[mappedKey]).decoded().value;
      return isRecord(inner) ? unmapped(member.decoded(), inner, `${prefix}${key}.`) : [];
    }
    const value = BOOKKEEPING.test(key) ? undefined : essence(member);
    if (!isFilled(value)) return [];
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return { key: prefix + key, value: text };
  });
}

export function wholeKeptValues(codec: Codec, { draft, record }: Row): KeptValue[] {
  return unmapped(record, codec.values(draft, record), "");
}

/** Cut to a length that can be shown. */
export function keptValues(codec: Codec, row: Row): KeptValue[] {
  return wholeKeptValues(codec, row)
    .filter(({ key }) => !OWN_MARK.test(key))
    .map(({ key, value }) => ({
      key,
      value: value.replace(/[\w+/=]{200,}/g, "…").slice(0, LONGEST_SHOWN),
    }));
}
