/** The user's own say on a board, which outranks the folder's rules. */
import { difference, isEqual, omit, partition, pick, sortBy, union } from "es-toolkit";
import type { CanonicalPersona } from "../persona/record.ts";
import { BOARD_LIMITS, BOARD_ROLES, type BoardRole, type BoardSource } from "./board.ts";

export type BoardChoices = NonNullable<CanonicalPersona["boardChoices"]>;

export interface Arrangement {
  /** In the order in which they are sent. */
  slotted: BoardSource[];
  /** The first of these takes the next free slot. */
  waiting: BoardSource[];
  leftOut: BoardSource[];
}

const keysOf = (sources: BoardSource[]): string[] => sources.map(({ key }) => key);

/** By their claim to a slot: those in `order`, then the others as the folder has them. */
function ranked(sources: BoardSource[], { order = [], roles = {} }: BoardChoices): BoardSource[] {
  const ranks = new Map(order.map((key, rank) => [key, rank]));
  return sortBy(sources, [({ key }) => ranks.get(key) ?? order.length]).map((source) => ({
    ...source,
    role: BOARD_ROLES.find((role) => role === roles[source.key]) ?? source.role,
  }));
}

export function arrange(sources: BoardSource[], choices: BoardChoices = {}): Arrangement {
  const unwanted = new Set(choices.leftOut);
  const [leftOut, wanted] = partition(ranked(sources, choices), ({ key }) => unwanted.has(key));
  return {
    slotted: sortBy(wanted.slice(0, BOARD_LIMITS.slots), [({ role }) => BOARD_ROLES.indexOf(role)]),
    waiting: wanted.slice(BOARD_LIMITS.slots),
    leftOut,
  };
}

export function withLeftOut(choices: BoardChoices, keys: string[]): BoardChoices {
  return { ...choices, leftOut: union(choices.leftOut ?? [], keys) };
}

/** Puts them in line for a slot, in `role` if one is given. A role that is the folder's own is not stored. */
export function withWanted(
  sources: BoardSource[],
  choices: BoardChoices,
  keys: string[],
  role?: BoardRole,
): BoardChoices {
  const leftOut = difference(choices.leftOut ?? [], keys);
  if (!role) return { ...choices, leftOut };
  const moved = sources.filter((source) => keys.includes(source.key) && source.role !== role);
  const roles = {
    ...omit(choices.roles ?? {}, keys),
    ...Object.fromEntries(moved.map(({ key }) => [key, role])),
  };
  return { ...choices, leftOut, roles };
}

/** On a full board they go to the front, so that eight picks in a row never push each other off. */
export function withSlots(sources: BoardSource[], choices: BoardChoices, keys: string[]): BoardChoices {
  const slotted = keysOf(arrange(sources, choices).slotted);
  if (keys.every((key) => slotted.includes(key))) return choices;
  const byClaim = keysOf(ranked(sources, choices)).filter((key) => slotted.includes(key));
  return { ...choices, order: union(keys, byClaim) };
}

/** Moves files that have slots to `position` among those of their role, counted from 1. */
export function withPosition(
  sources: BoardSource[],
  choices: BoardChoices,
  keys: string[],
  position: number,
): BoardChoices {
  const { slotted } = arrange(sources, choices);
  const order = BOARD_ROLES.flatMap((role) => {
    const own = keysOf(slotted.filter((source) => source.role === role));
    return difference(own, keys).toSpliced(position - 1, 0, ...keys.filter((key) => own.includes(key)));
  });
  return { ...choices, order };
}

/** Moves a file one place within its role. At either end, or with no slot, nothing changes. */
export function withShift(
  sources: BoardSource[],
  choices: BoardChoices,
  key: string,
  by: -1 | 1,
): BoardChoices {
  const { slotted } = arrange(sources, choices);
  const role = slotted.find((source) => source.key === key)?.role;
  const peers = keysOf(slotted.filter((source) => source.role === role));
  const index = peers.indexOf(key) + by;
  return peers[index] ? withPosition(sources, choices, [key], index + 1) : choices;
}

/** Takes the step between `from` and `to`, and keeps whatever else has been chosen since. */
export function withStep(now: BoardChoices, from: BoardChoices, to: BoardChoices): BoardChoices {
  const [was, wanted] = [from.leftOut ?? [], to.leftOut ?? []];
  const moved = Object.keys({ ...from.roles, ...to.roles }).filter(
    (key) => from.roles?.[key] !== to.roles?.[key],
  );
  return {
    ...now,
    leftOut: union(difference(now.leftOut ?? [], difference(was, wanted)), difference(wanted, was)),
    roles: { ...omit(now.roles ?? {}, moved), ...pick(to.roles ?? {}, moved) },
    order: isEqual(from.order, to.order) ? now.order : to.order,
  };
}

/** As it is stored: with no empty part, and not at all when nothing is chosen. */
export function tidyChoices(choices: BoardChoices): BoardChoices | undefined {
  const empty = (["leftOut", "roles", "order"] as const).filter(
    (part) => !Object.keys(choices[part] ?? {}).length,
  );
  const tidy = omit(choices, empty);
  return Object.keys(tidy).length > 0 ? tidy : undefined;
}
