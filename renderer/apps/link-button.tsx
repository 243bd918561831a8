import { Link2, Plug } from "lucide-react";
import type { ReactElement } from "react";
import type { CopyState } from "../../shared/ipc/links.ts";
import { BASE_NAME } from "../../shared/persona/variants.ts";
import { runCommand } from "../actions/commands.ts";
import { type Connected, useConnections } from "../connections/connections-store.ts";
import { linkTo } from "../connections/sync-actions.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Button } from "../ui/button.tsx";
import { Menu, type MenuItem } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { hasCopyIn } from "./use-copies.ts";

interface LinkButtonProps {
  id: string;
  copies: CopyState[];
  variant: "secondary" | "ghost";
}

/** Links the open persona, or one of its variants, to a connection. With none, it is the way to make one. */
export function LinkButton({ id, copies, variant }: LinkButtonProps): ReactElement {
  const connections = useConnections((state) => state.connections);
  const variants = useDraft(({ whole }) => whole?.variants);
  if (!connections.length)
    return (
      <Button variant={variant} icon={Plug} onClick={() => runCommand("connect")}>
        Connect an app…
      </Button>
    );

  function item(connection: Connected, label: string, chosen?: string): MenuItem {
    const isLinked = hasCopyIn(copies, connection.id, chosen);
    return {
      label,
      hint: isLinked ? "Linked" : undefined,
      disabled: isLinked,
      onSelect: () => attempt(() => linkTo(connection, [id], chosen ?? BASE_NAME)),
    };
  }
  const items = connections.map((connection) =>
    variants?.length
      ? {
          label: connection.title,
          items: [
            item(connection, BASE_NAME),
            ...variants.map((each) => item(connection, each.name, each.id)),
          ],
        }
      : item(connection, connection.title),
  );
  return (
    <Menu
      items={items}
      trigger={
        <Button variant={variant} icon={Link2}>
          Link to an app
        </Button>
      }
    />
  );
}
