import type { CopyState } from "../../shared/ipc/links.ts";
import type { Variant } from "../../shared/persona/persona.ts";
import { BASE_NAME } from "../../shared/persona/variants.ts";
import type { MenuItem } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import type { Connected } from "./connections-store.ts";
import { linkTo } from "./sync-actions.ts";

export type NamedVariant = Pick<Variant, "id" | "name">;

interface Linkable {
  id: string;
  variants?: NamedVariant[];
  copies: CopyState[];
}

/** A menu's entry for linking one persona to a connection. With variants, it opens on a choice of them. */
export function linkChoice({ id, variants = [], copies }: Linkable, connection: Connected): MenuItem {
  function item(label: string, variant?: NamedVariant): MenuItem {
    const isLinked = copies.some(
      (copy) => copy.connection === connection.id && !copy.hasLostVariant && copy.variant?.id === variant?.id,
    );
    return {
      label,
      hint: isLinked ? "Linked" : undefined,
      disabled: isLinked,
      onSelect: () => attempt(() => linkTo(connection, [id], variant?.id ?? BASE_NAME, variant?.name)),
    };
  }
  if (!variants.length) return item(connection.title);
  return {
    label: connection.title,
    items: [item(BASE_NAME), ...variants.map((variant) => item(variant.name, variant))],
  };
}
