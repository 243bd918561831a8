import { Plug, Plus, RefreshCw } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { runCommand } from "../actions/commands.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { attempt } from "../ui/toast.ts";
import { AutomaticSwitch } from "./automatic-switch.tsx";
import { ConnectionCard } from "./connection-card.tsx";
import styles from "./connections.module.css";
import { useConnections } from "./connections-store.ts";
import { TroubleList } from "./trouble-list.tsx";

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export default function ConnectionsPage(): ReactElement {
  const connections = useConnections((state) => state.connections);
  const isSyncing = useConnections(({ syncing }) => syncing.length > 0);
  const now = useNow();
  const connect = (variant: "primary" | "ghost"): ReactElement => (
    <Button variant={variant} icon={Plus} onClick={() => runCommand("connect")}>
      Connect an app…
    </Button>
  );
  if (!connections.length)
    return (
      <>
        <h1 className="visually-hidden">Connections</h1>
        <EmptyState icon={Plug} title="Keep your apps in step" actions={connect("primary")}>
          Connect the apps that you chat in. Change a line here and they have it; change it there and it
          arrives here. Until then, the studio talks to none of them.
        </EmptyState>
      </>
    );
  return (
    <>
      <header className={styles.bar}>
        <h1>Connections</h1>
        {connect("ghost")}
        {isSyncing ? (
          <Button onClick={() => attempt(() => invoke("connections.stop"))}>Stop syncing</Button>
        ) : (
          <Button icon={RefreshCw} onClick={() => runCommand("sync")}>
            Sync now
          </Button>
        )}
      </header>
      <div className={styles.scroller}>
        <div className={styles.page}>
          <AutomaticSwitch />
          <TroubleList connections={connections} />
          {connections.map((connection) => (
            <ConnectionCard key={connection.id} connection={connection} now={now} />
          ))}
        </div>
      </div>
    </>
  );
}
