import { Link2, Plug, Ruler, Send } from "lucide-react";
import type { ReactElement } from "react";
import { PASTE_LENS } from "../../shared/lenses/platform-fields.ts";
import type { Destination } from "../../shared/reports/export-plan.ts";
import { runCommand } from "../actions/commands.ts";
import { useCopies } from "../apps/use-copies.ts";
import { type Connected, useConnections } from "../connections/connections-store.ts";
import { linkChoice, type NamedVariant } from "../connections/link-choices.ts";
import { linkChoiceForMany } from "../connections/link-menu.ts";
import { setLens, useShelf } from "../shelf/shelf-store.ts";
import { Button } from "../ui/button.tsx";
import { Menu, type MenuItem } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./export-dialog.module.css";
import { closeTransfer, showTransfer } from "./transfer-store.ts";

interface DirectWaysProps {
  ids: string[];
  destination: Destination;
  variants: NamedVariant[] | undefined;
  /** The choice of variant that a send starts with. */
  choice: string;
}

const leavingFor = (next: () => unknown) => (): void => {
  closeTransfer();
  void attempt(async () => next());
};

function leaving({ onSelect, items, ...item }: MenuItem): MenuItem {
  return {
    ...item,
    onSelect: onSelect && leavingFor(onSelect),
    items: items?.map((entry) => (typeof entry === "object" ? leaving(entry) : entry)),
  };
}

const QUIET = { variant: "ghost", size: "sm" } as const;
const connectAnApp = leavingFor(() => runCommand("connect"));

function LinkWay({ ids, variants }: Pick<DirectWaysProps, "ids" | "variants">): ReactElement {
  const connections = useConnections((state) => state.connections);
  const [id = "", ...others] = ids;
  const copies = useCopies(id).value ?? [];
  const choiceFor = (connection: Connected): MenuItem =>
    others.length ? linkChoiceForMany(ids, connection) : linkChoice({ id, variants, copies }, connection);
  return (
    <Menu
      items={() => [
        ...connections.map(choiceFor).map(leaving),
        "separator",
        { label: "Connect another app…", onSelect: connectAnApp },
      ]}
      trigger={
        <Button {...QUIET} icon={Link2}>
          Link to an app
        </Button>
      }
    />
  );
}

/** The ways to an app that need no file. */
export function DirectWays({ ids, destination, variants, choice }: DirectWaysProps): ReactElement {
  const isConnected = useConnections(({ connections }) => connections.length > 0);
  const isOpen = useShelf(({ openId }) => ids.length === 1 && ids[0] === openId);
  return (
    <section aria-label="Without a file" className={styles.direct}>
      <h3>Without a file</h3>
      {destination === "paste" && isOpen && (
        <Button {...QUIET} icon={Ruler} onClick={leavingFor(() => setLens(PASTE_LENS.id))}>
          Fit it to a site's limit
        </Button>
      )}
      <Button {...QUIET} icon={Send} onClick={() => showTransfer({ kind: "send", ids, variant: choice })}>
        Send to SillyTavern…
      </Button>
      {isConnected ? (
        <LinkWay ids={ids} variants={variants} />
      ) : (
        <Button {...QUIET} icon={Plug} onClick={connectAnApp}>
          Connect an app…
        </Button>
      )}
    </section>
  );
}
