import { isEqual, isPlainObject, union } from "es-toolkit";
import { changeBetween } from "./text-change.ts";

const CLASH = Symbol("clash");

function inText(from: string, to: string, present: string): string | typeof CLASH {
  const ours = changeBetween(from, to);
  const theirs = changeBetween(from, present);
  if (ours.to >= theirs.from && theirs.to >= ours.from) return CLASH;
  const shift = theirs.to < ours.from ? present.length - from.length : 0;
  return present.slice(0, ours.from + shift) + ours.insert + present.slice(ours.to + shift);
}

type Members = Record<string, unknown>;

function inObject(from: Members = {}, to: Members | undefined, present: Members): unknown {
  const members = union(Object.keys(present), [...Object.keys(from), ...Object.keys(to ?? {})])
    .map((key) => [key, inValue(from[key], to?.[key], present[key])] as const)
    .filter(([, value]) => value !== undefined);
  if (members.some(([, value]) => value === CLASH)) return CLASH;
  return members.length || to ? Object.fromEntries(members) : undefined;
}

/** Items are matched by id, and only while none has been added, removed or moved. */
function inList(from: Members[], to: Members[], present: Members[]): unknown {
  const ids = from.map((item) => item?.id);
  const isInStep = (list: Members[]): boolean =>
    isEqual(
      ids,
      list.map((item) => item?.id),
    );
  if (ids.includes(undefined) || !isInStep(to) || !isInStep(present)) return CLASH;
  const items = from.map((item, at) => inValue(item, to[at], present[at]));
  return items.includes(CLASH) ? CLASH : items;
}

const isGroup = (value: unknown): value is Members | undefined => value === undefined || isPlainObject(value);

function inValue(from: unknown, to: unknown, present: unknown): unknown {
  if (isEqual(from, present)) return to;
  if (isEqual(from, to) || isEqual(to, present)) return present;
  if (typeof from === "string" && typeof to === "string" && typeof present === "string")
    return inText(from, to, present);
  if (Array.isArray(from) && Array.isArray(to) && Array.isArray(present)) return inList(from, to, present);
  return isGroup(from) && isGroup(to) && isPlainObject(present) ? inObject(from, to, present) : CLASH;
}

/**
 * Makes the change between `from` and `to` in `present`, and keeps whatever else has changed there.
 * Undefined when the two changes touch: no part of a change is made without the rest.
 */
export function carryOver<Draft>(from: Draft, to: Draft, present: Draft): Draft | undefined {
  const result = inValue(from, to, present);
  return result === CLASH ? undefined : (result as Draft);
}
