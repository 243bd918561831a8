import { isEqual } from "es-toolkit";

/**
 * Changes to a JSON value, in its own shape. An object descends (into a list, by index), `undefined`
 * removes, and anything else replaces.
 */
export interface Patch {
  [key: string]: unknown;
}

export type JsonPath = readonly (string | number)[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Keywords match in any letter case. Keys that are data, such as file names, match exactly. */
export function matchKey(object: object, wanted: string): string {
  if (Object.hasOwn(object, wanted) || !/^[a-z_]\w*$/i.test(wanted)) return wanted;
  return Object.keys(object).find((key) => key.toLowerCase() === wanted.toLowerCase()) ?? wanted;
}

export function descends(value: unknown, patch: unknown): patch is Patch {
  if (!isRecord(patch)) return false;
  return isRecord(value) || (Array.isArray(value) && Object.keys(patch).every((key) => key in value));
}

export function applyPatch(value: unknown, patch: unknown): unknown {
  if (!descends(value, patch)) return isRecord(patch) ? applyPatch({}, patch) : patch;
  const members = new Map(Object.entries(value as object));
  for (const [wanted, change] of Object.entries(patch)) {
    const key = matchKey(value as object, wanted);
    if (change === undefined) members.delete(key);
    else members.set(key, applyPatch(members.get(key), change));
  }
  return Array.isArray(value) ? [...members.values()] : Object.fromEntries(members);
}

/** A new record: each layer is patched over the ones before it. */
export function compose(...layers: unknown[]): Record<string, unknown> {
  return layers.filter(isRecord).reduce((record, layer) => applyPatch(record, layer) as Patch, {});
}

/** The part of `after` that differs from `before`. */
export function difference(before: Patch, after: Patch): Patch {
  const changes: [string, unknown][] = [];
  for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
    const [was, is] = [before[key], after[key]];
    if (isEqual(was, is)) continue;
    changes.push([key, isRecord(was) && isRecord(is) ? difference(was, is) : is]);
  }
  return Object.fromEntries(changes);
}

/** One patch that makes each change at its path. */
export function patchAt(changes: Iterable<readonly [JsonPath, unknown]>): Patch {
  const top: Patch = Object.create(null);
  for (const [path, change] of changes) {
    let parent = top;
    let key = "root";
    for (const step of path) {
      parent[key] ??= Object.create(null);
      parent = parent[key] as Patch;
      key = String(step);
    }
    parent[key] = change;
  }
  return (top.root ?? {}) as Patch;
}
