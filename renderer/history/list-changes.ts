/** What differs in a persona's lists: its blocks, its portraits and its variants. */

import { compact, isEqual } from "es-toolkit";
import { blockField, blockTitle, withBlocks } from "../../shared/persona/blocks.ts";
import { FIELD_LABELS, getField, valueAsText } from "../../shared/persona/body-fields.ts";
import { freeName } from "../../shared/persona/named.ts";
import type { Block, PersonaDraft, Variant } from "../../shared/persona/persona.ts";
import { withPortraitList } from "../../shared/persona/portraits.ts";
import { overridesOf, withVariants } from "../../shared/persona/variants.ts";
import type { Change } from "./change.ts";
import { itemChanges, type ListKind } from "./item-changes.ts";

const lines = (...parts: (string | false | undefined)[]): string => compact(parts).join("\n");

const BLOCKS: ListKind<PersonaDraft, Block> = {
  noun: "blocks",
  itemsOf: ({ body }) => body.blocks ?? [],
  withItems: (draft, blocks) => ({ ...draft, body: withBlocks(draft.body, blocks) }),
  nameOf: ({ label }) => label,
  headingOf: (block) => ({ key: blockField(block.id), label: blockTitle(block) }),
  describe: ({ label, text, enabled, group, shared, outlet }) =>
    lines(
      compact([
        label,
        enabled ? "on" : "off",
        group && `in ${group}`,
        shared && "shared",
        outlet && `outlet ${outlet}`,
      ]).join(" · "),
      text,
    ),
};

const VARIANTS: ListKind<PersonaDraft, Variant> = {
  noun: "variants",
  itemsOf: ({ variants = [] }) => variants,
  // Another variant may have taken the name since.
  withItems: (draft, variants) =>
    withVariants(
      draft,
      variants.map((variant) => {
        const taken = draft.variants?.includes(variant) ? [] : variants.filter((other) => other !== variant);
        return {
          ...variant,
          name: freeName(
            variant.name,
            taken.map(({ name }) => name),
          ),
        };
      }),
    ),
  nameOf: ({ name }) => name,
  headingOf: ({ id, name }) => ({ key: `variants.${id}`, label: `Variant “${name}”` }),
  describe: (variant, { body }) =>
    lines(
      variant.name,
      ...overridesOf(variant).map((path) => {
        const picture = path === "media.portrait" && variant.body.media?.portrait;
        const value = picture
          ? `${picture.label ?? picture.ref.slice(0, 6)}${variant.crop ? ", cropped" : ""}`
          : valueAsText(getField(variant.body, path));
        return `${FIELD_LABELS[path]}: ${value || "none"}`;
      }),
      ...(body.blocks ?? []).map(
        (block) =>
          block.id in (variant.switches ?? {}) &&
          `${blockTitle(block)}: ${variant.switches?.[block.id] ? "on" : "off"}`,
      ),
    ),
};

function oneOfChange({ body: { oneOfGroups = [] } }: PersonaDraft, { body }: PersonaDraft): Change[] {
  const before = oneOfGroups.filter((name) => body.blocks?.some(({ group }) => group === name)).toSorted();
  const after = (body.oneOfGroups ?? []).toSorted();
  if (isEqual(before, after)) return [];
  return [
    {
      key: "oneOfGroups",
      label: "“One of” groups",
      before: before.join(", "),
      after: after.join(", "),
      restore: (draft) => ({
        ...draft,
        body: withBlocks({ ...draft.body, oneOfGroups }, draft.body.blocks ?? []),
      }),
    },
  ];
}

function portraitsChange(version: PersonaDraft, present: PersonaDraft): Change[] {
  const [before, after] = [version.body.media?.portraits ?? [], present.body.media?.portraits ?? []];
  if (isEqual(before, after)) return [];
  return [
    {
      key: "media.portraits",
      label: "Portraits to choose from",
      before: "",
      after: "",
      pictures: { before, after },
      restore: (draft) => ({ ...draft, body: withPortraitList(draft.body, before) }),
    },
  ];
}

export function listChanges(version: PersonaDraft, present: PersonaDraft): Change[] {
  return [
    ...portraitsChange(version, present),
    ...itemChanges(BLOCKS, version, present),
    ...oneOfChange(version, present),
    ...itemChanges(VARIANTS, version, present),
  ];
}
