import { Link2, Unlink } from "lucide-react";
import { useRows } from "../shelf/shelf-rows.ts";
import type { MenuEntry, MenuItem } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { type Connected, useConnections } from "./connections-store.ts";
import { linkTo, unlinkFrom } from "./sync-actions.ts";

/** A long selection reaches beyond the rows that are loaded, so some may be `unknown`. */
function countLinked(ids: string[], connection: Connected): { linked: number; unknown: number } {
  const chosen = new Set(ids);
  const rows = useRows.getState().rows.filter(({ id }) => chosen.has(id));
  const linked = rows.filter(({ apps }) => apps?.some((app) => app.connection === connection.id)).length;
  return { linked, unknown: ids.length - rows.length };
}

export function linkChoiceForMany(ids: string[], connection: Connected): MenuItem {
  const areLinked = countLinked(ids, connection).linked === ids.length;
  return {
    label: connection.title,
    hint: areLinked ? "Linked" : undefined,
    disabled: areLinked,
    onSelect: () => attempt(() => linkTo(connection, ids)),
  };
}

/** Nothing while no app is connected. */
export function linkMenu(ids: string[], disabled = false): MenuEntry[] {
  const { connections } = useConnections.getState();
  const links = connections.map((each) => linkChoiceForMany(ids, each)).filter((item) => !item.disabled);
  const unlinks = connections.flatMap((connection): MenuItem[] => {
    const { linked, unknown } = countLinked(ids, connection);
    const onSelect = (): unknown => attempt(() => unlinkFrom(connection, ids));
    return linked || unknown ? [{ label: connection.title, onSelect }] : [];
  });
  return [
    { label: "Link to", icon: Link2, disabled, items: links },
    { label: "Unlink from", icon: Unlink, disabled, items: unlinks },
  ].filter(({ items }) => items.length);
}
