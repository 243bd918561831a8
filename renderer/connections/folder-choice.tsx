import { FolderOpen } from "lucide-react";
import { type ReactElement, useEffect, useId, useState } from "react";
import type { ConnectableApp, OfferedPlace } from "../../shared/ipc/connections.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { useConnections } from "./connections-store.ts";
import styles from "./dialogs.module.css";

const lookAround = (): Promise<OfferedPlace[]> => invoke("connections.usualPlaces");

interface FolderChoiceProps {
  app: ConnectableApp;
  chosen: string | undefined;
  onChoose: (token: string | undefined) => void;
}

/** The installs in the usual folders, or those in a folder that the user picks: one for each of their users. */
export function FolderChoice({ app, chosen, onChoose }: FolderChoiceProps): ReactElement {
  const group = useId();
  const { value: usual, error } = useAnswer(lookAround);
  const [picked, setPicked] = useState<OfferedPlace[]>();
  const connections = useConnections((state) => state.connections);
  const isConnected = ({ place }: OfferedPlace): boolean => connections.some((each) => each.place === place);
  const places = picked ?? usual?.filter((each) => each.app === app.id) ?? [];
  const first = places.find((each) => !isConnected(each))?.token;
  useEffect(() => onChoose(first), [first, onChoose]);

  async function pick(): Promise<void> {
    const found = await invoke("connections.pickPlace", { app: app.id });
    if (found.length) setPicked(found);
  }

  return (
    <div className={styles.stack}>
      {places.length ? (
        <fieldset className={styles.places}>
          <legend>{picked ? "In that folder" : "Found on this computer"}</legend>
          {places.map((each) => (
            <label key={each.token}>
              <input
                type="radio"
                name={group}
                checked={chosen === each.token}
                disabled={isConnected(each)}
                onChange={() => onChoose(each.token)}
              />
              <span>
                {each.user && <strong dir="auto">{each.user}</strong>}
                <bdi className={each.user && styles.muted}>{each.place}</bdi>
              </span>
              {isConnected(each) && <Badge>Connected</Badge>}
            </label>
          ))}
        </fieldset>
      ) : (
        <p role="status" className={styles.muted}>
          {error ??
            (usual
              ? `${app.label} is not in its usual folders. Choose the folder that it is installed in.`
              : "Looking in the usual folders…")}
        </p>
      )}
      <div>
        <Button icon={FolderOpen} onClick={() => attempt(pick)}>
          {places.length ? "Choose another folder…" : "Choose its folder…"}
        </Button>
      </div>
    </div>
  );
}
