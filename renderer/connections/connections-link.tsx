import { sumBy } from "es-toolkit";
import { Plug, RefreshCw } from "lucide-react";
import type { ReactElement } from "react";
import { formatNumber } from "../../shared/library/wording.ts";
import { runCommand } from "../actions/commands.ts";
import { PlaceLink } from "../layout/place-link.tsx";
import { IconButton } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { useConnections } from "./connections-store.ts";
import styles from "./marks.module.css";
import { toLookAt } from "./wording.ts";

/** The way in from the sidebar. An app that is merely off asks for no attention. */
export function ConnectionsLink(): ReactElement {
  const isConnected = useConnections(({ connections }) => connections.length > 0);
  const isSyncing = useConnections(({ syncing }) => syncing.length > 0);
  const needs = useConnections(({ connections }) =>
    sumBy(connections, (each) => Number(each.problem?.isSignedOut ?? false) + toLookAt(each).length),
  );
  return (
    <div className={styles.way}>
      <PlaceLink place="connections" icon={Plug} label="Connections">
        {needs > 0 && (
          <Badge tone="warning">
            {formatNumber(needs)}
            <span className="visually-hidden"> to look at</span>
          </Badge>
        )}
      </PlaceLink>
      {isConnected && (
        <IconButton
          size="sm"
          icon={RefreshCw}
          label="Sync all"
          busy={isSyncing}
          onClick={() => runCommand("sync")}
        />
      )}
    </div>
  );
}
