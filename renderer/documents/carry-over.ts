import { intersection, isEqual, isPlainObject, union } from "es-toolkit";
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

const idsOf = (list: Members[]): unknown[] => list.map((item) => item?.id);

/** The ids that either side has, in the order of the one that moved any. A new one follows its neighbour. */
function joinedOrder(from: unknown[], to: unknown[], present: unknown[]): unknown[] | undefined {
  const hasMoved = (ids: unknown[]): boolean => !isEqual(intersection(ids, from), intersection(from, ids));
  if (hasMoved(to) && hasMoved(present) && !isEqual(to, present)) return undefined;
  const [leading, other] = hasMoved(to) ? [to, present] : [present, to];
  const [order, placed] = [[...leading], new Set(leading)];
  for (const [at, id] of other.entries())
    if (!placed.has(id)) order.splice(order.indexOf(other[at - 1]) + 1, 0, id);
  return order;
}

/** Items are matched by id. One that a side removed goes, unless the other changed it. */
function inList(...lists: [from: Members[], to: Members[], present: Members[]]): unknown {
  const [from, to, present] = lists.map(idsOf) as [unknown[], unknown[], unknown[]];
  const hasIds = (ids: unknown[]): boolean => !ids.includes(undefined) && new Set(ids).size === ids.length;
  const order = [from, to, present].every(hasIds) && joinedOrder(from, to, present);
  if (!order) return CLASH;
  const byId = lists.map((list) => new Map(list.map((item) => [item.id, item])));
  const items = order.flatMap((id) => {
    const [was, wanted, now] = byId.map((items) => items.get(id));
    if (was && !(wanted && now)) return isEqual(was, wanted ?? now) ? [] : [CLASH];
    return [inValue(was, wanted, now)];
  });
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
