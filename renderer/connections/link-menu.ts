import { Link2, Unlink } from "lucide-react";
import { useRows } from "../shelf/shelf-rows.ts";
import type { MenuEntry, MenuItem } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { useConnections } from "./connections-store.ts";
import { linkTo, unlinkFrom } from "./sync-actions.ts";

/** Nothing while no app is connected. */
export function linkMenu(ids: string[], disabled = false): MenuEntry[] {
  // A long selection reaches beyond the rows that are loaded.
  const chosen = new Set(ids);
  const rows = useRows.getState().rows.filter(({ id }) => chosen.has(id));
  const entries = useConnections.getState().connections.map((connection) => {
    const linked = rows.filter(({ apps }) => apps?.some((app) => app.connection === connection.id)).length;
    const item = (run: typeof unlinkFrom): MenuItem[] => [
      { label: connection.title, onSelect: () => attempt(() => run(connection, ids)) },
    ];
    return {
      link: linked < ids.length ? item(linkTo) : [],
      unlink: linked || rows.length < ids.length ? item(unlinkFrom) : [],
    };
  });
  return [
    { label: "Link to", icon: Link2, disabled, items: entries.flatMap(({ link }) => link) },
    { label: "Unlink from", icon: Unlink, disabled, items: entries.flatMap(({ unlink }) => unlink) },
  ].filter(({ items }) => items.length);
}
