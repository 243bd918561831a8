import { Link2, Plug } from "lucide-react";
import type { ReactElement } from "react";
import type { CopyState } from "../../shared/ipc/links.ts";
import { runCommand } from "../actions/commands.ts";
import { useConnections } from "../connections/connections-store.ts";
import { linkChoice } from "../connections/link-choices.ts";
import { useDraft } from "../editor/draft-store.ts";
import { Button } from "../ui/button.tsx";
import { Menu } from "../ui/menu.tsx";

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

  return (
    <Menu
      items={connections.map((connection) => linkChoice({ id, variants, copies }, connection))}
      trigger={
        <Button variant={variant} icon={Link2}>
          Link to an app
        </Button>
      }
    />
  );
}
