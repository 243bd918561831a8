import { Check, Link2, Plug, Ruler, Send } from "lucide-react";
import type { ReactElement } from "react";
import { PASTE_LENS } from "../../shared/lenses/platform-fields.ts";
import { BASE_NAME } from "../../shared/persona/variants.ts";
import type { Destination } from "../../shared/reports/export-plan.ts";
import { runCommand } from "../actions/commands.ts";
import { hasCopyIn, useCopies } from "../apps/use-copies.ts";
import { useConnections } from "../connections/connections-store.ts";
import { linkTo } from "../connections/sync-actions.ts";
import { setLens, useShelf } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toast.ts";
import { openSend } from "./actions.ts";
import styles from "./export-dialog.module.css";
import { closeTransfer } from "./transfer-store.ts";

interface DirectWaysProps {
  ids: string[];
  destination: Destination;
  /** The variant that a link is made for. */
  variant?: string;
}

const leavingFor = (next: () => unknown) => (): void => {
  closeTransfer();
  void attempt(async () => next());
};

const QUIET = { variant: "ghost", size: "sm" } as const;

/** The ways to an app that need no file. */
export function DirectWays({ ids, destination, variant }: DirectWaysProps): ReactElement {
  const connections = useConnections((state) => state.connections);
  const [first = "", ...others] = ids;
  const isAlone = others.length === 0;
  const isOpen = useShelf(({ openId }) => isAlone && first === openId);
  const copies = useCopies(first).value ?? [];
  return (
    <section aria-label="Without a file" className={styles.direct}>
      <h3>Without a file</h3>
      {destination === "paste" && isOpen && (
        <Button {...QUIET} icon={Ruler} onClick={leavingFor(() => setLens(PASTE_LENS.id))}>
          Fit it to a site's limit
        </Button>
      )}
      {connections.map((connection) => {
        const isLinked = isAlone && hasCopyIn(copies, connection.id, variant);
        return (
          <Button
            key={connection.id}
            {...QUIET}
            icon={isLinked ? Check : Link2}
            disabled={isLinked}
            onClick={leavingFor(() => linkTo(connection, ids, isAlone ? (variant ?? BASE_NAME) : undefined))}
          >
            {isLinked ? "Linked" : "Link"} to {connection.title}
          </Button>
        );
      })}
      <Button {...QUIET} icon={Send} onClick={() => attempt(() => openSend(ids))}>
        Send to SillyTavern…
      </Button>
      <Button {...QUIET} icon={Plug} onClick={leavingFor(() => runCommand("connect"))}>
        Connect an app…
      </Button>
    </section>
  );
}
