import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { runCommand } from "../actions/commands.ts";
import { useLayout } from "../layout/layout-store.ts";
import settings from "../settings/settings-dialog.module.css";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { AutomaticSwitch } from "./automatic-switch.tsx";
import styles from "./connections.module.css";
import { useConnections } from "./connections-store.ts";
import { statusOf } from "./wording.ts";

export function ConnectionSettings(): ReactElement {
  const connections = useConnections((state) => state.connections);
  return (
    <>
      <section className={settings.section}>
        <h3>Connected apps</h3>
        <p>
          Linked personas are kept in step with the apps that you connect. With none, the studio talks to no
          app.
        </p>
        {connections.map((connection) => {
          const { label, tone } = statusOf(connection);
          return (
            <div key={connection.id} className={styles.words}>
              <div className={styles.heading}>
                {connection.title}
                <Badge tone={tone}>{label}</Badge>
              </div>
              <bdi className={styles.detail}>{connection.place}</bdi>
            </div>
          );
        })}
        <div className={styles.line}>
          <Button icon={Plus} onClick={() => runCommand("connect")}>
            Connect an app…
          </Button>
          {connections.length > 0 && (
            <Button
              variant="ghost"
              onClick={() => useLayout.setState({ settingsSection: null, place: "connections" })}
            >
              Open Connections
            </Button>
          )}
        </div>
      </section>
      {connections.length > 0 && <AutomaticSwitch />}
    </>
  );
}
