import { differenceWith } from "es-toolkit";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { type Change, changesBetween } from "../history/version-changes.ts";

type ShownChange = Omit<Change, "restore">;

function plainChanges(ours: PersonaDraft, merged: PersonaDraft): ShownChange[] {
  const blocks = (merged.body.blocks ?? []).flatMap(({ id, label, text }) => {
    const before = ours.body.blocks?.find((own) => own.id === id)?.text ?? "";
    return before === text ? [] : { key: `blocks.${id}`, label, before, after: text };
  });
  return [...changesBetween(ours, merged).filter(({ key }) => !/^(block|variant)/.test(key)), ...blocks];
}

const isSame = (one: ShownChange, other: ShownChange): boolean =>
  one.key === other.key && one.before === other.before && one.after === other.after;

/** What a merge changes in the base, then what it changes in one variant alone. */
export function mergeChanges(ours: PersonaDraft, merged: PersonaDraft): ShownChange[] {
  const inBase = plainChanges(ours, merged);
  const inVariants = (merged.variants ?? []).flatMap(({ id, name }) => {
    if (!ours.variants?.some((own) => own.id === id))
      return { key: id, label: "New variant", before: "", after: name };
    return differenceWith(plainChanges(resolve(ours, id), resolve(merged, id)), inBase, isSame).map(
      (change) => ({
        ...change,
        key: `${id} ${change.key}`,
        label: `${name}: ${change.label}`,
        ...(change.key === "media.portrait" && { before: "", after: "Another picture" }),
      }),
    );
  });
  return [...inBase, ...inVariants];
}
