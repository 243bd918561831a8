import { type ReactElement, useId, useState } from "react";
import type { ConnectableApp } from "../../shared/ipc/connections.ts";
import { plainHttpWarning } from "../../shared/sync/address.ts";
import { invoke } from "../bridge.ts";
import { showPlace, useLayout } from "../layout/layout-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, TextInput } from "../ui/inputs.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { attempt } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import {
  type Connected,
  closeConnectionDialog,
  refreshConnections,
  showConnectionDialog,
  useConnections,
} from "./connections-store.ts";
import styles from "./dialogs.module.css";
import { FolderChoice } from "./folder-choice.tsx";
import { syncNow } from "./sync-actions.ts";
import { useTask } from "./use-task.ts";

const askApps = (): Promise<ConnectableApp[]> => invoke("connections.apps");
const askForKeyring = (): Promise<boolean> => invoke("connections.hasKeyring");

function WhatIsKept(): ReactElement {
  const { value: hasKeyring } = useAnswer(askForKeyring);
  return (
    <p className={styles.muted}>
      The password is not kept.{" "}
      {hasKeyring === true && "The sign-in is saved, encrypted by the system's keyring."}
      {hasKeyring === false &&
        "This system has no keyring, so the sign-in is saved in a file that only you can open."}
    </p>
  );
}

async function goOnWith(connection: string): Promise<void> {
  const isKnown = useConnections.getState().connections.some(({ id }) => id === connection);
  await refreshConnections();
  if (isKnown) {
    closeConnectionDialog();
    return void attempt(() => syncNow({ connection }));
  }
  useLayout.setState({ settingsSection: null });
  showPlace("connections");
  showConnectionDialog({ kind: "bring-in", connection });
}

/** Connects an app, or signs in to `again` anew. Connecting is the test: a failure stays on show with its cause. */
export function ConnectDialog({ again }: { again?: Connected }): ReactElement {
  const form = useId();
  const { value: apps, error: noApps } = useAnswer(askApps);
  const [appId, setAppId] = useState(again?.app.id);
  const [token, setToken] = useState<string>();
  const [address, setAddress] = useState(again?.place ?? "");
  const [user, setUser] = useState(again?.user ?? "");
  const [password, setPassword] = useState("");
  const [trusted, setTrusted] = useState<string>();
  const task = useTask();
  const app = again?.app ?? apps?.find(({ id }) => id === appId) ?? apps?.[0];
  const isByAddress = app?.reachedBy === "address";
  const warning = isByAddress ? plainHttpWarning(address) : undefined;
  const hasSignIn = !app?.needsSignIn || Boolean(user.trim() && password);
  const isReady = (isByAddress ? address.trim() : token) && hasSignIn && (!warning || trusted === warning);

  function connect(): void {
    if (!app || !isReady || task.isBusy) return;
    const request = { app: app.id, token, address, ...(app.needsSignIn && { user, password }) };
    void task.run(async () => goOnWith((await invoke("connections.connect", request)).id));
  }

  const footer = (
    <>
      <Button onClick={closeConnectionDialog}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" busy={task.isBusy} disabled={!isReady}>
        {again ? "Sign in" : "Connect"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={again ? `Sign in to ${again.title}` : "Connect an app"}
      description={
        again
          ? undefined
          : "Edit a persona here or there, and both have it. Nothing is written until you have seen the plan."
      }
      footer={footer}
      onClose={closeConnectionDialog}
    >
      <form
        id={form}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          connect();
        }}
      >
        {!app && !noApps && <Spinner size={20} />}
        {app && apps && !again && (
          <Segmented
            label="App"
            options={apps.map(({ id, label }) => ({ value: id, label }))}
            value={app.id}
            onChange={(id) => {
              setAppId(id);
              task.clear();
            }}
          />
        )}
        {app && !isByAddress && <FolderChoice key={app.id} app={app} chosen={token} onChoose={setToken} />}
        {isByAddress && (
          <Field
            label="Address"
            hint={!again && `The one in your browser's address bar while ${app.label} is open.`}
          >
            <TextInput
              dir="ltr"
              spellCheck={false}
              placeholder="http://localhost:port"
              readOnly={Boolean(again)}
              value={address}
              onChange={setAddress}
            />
          </Field>
        )}
        {app?.needsSignIn && (
          <div className={styles.stack}>
            <div className={styles.pair}>
              <Field label="User name">
                <TextInput
                  spellCheck={false}
                  readOnly={Boolean(again?.user)}
                  value={user}
                  onChange={setUser}
                />
              </Field>
              <Field label="Password">
                <TextInput type="password" value={password} onChange={setPassword} />
              </Field>
            </div>
            <WhatIsKept />
          </div>
        )}
        {warning && (
          <Notice tone="warning">
            <div className={styles.stack}>
              {warning}
              <Checkbox
                label="I trust this network"
                checked={trusted === warning}
                onChange={(isOn) => setTrusted(isOn ? warning : undefined)}
              />
            </div>
          </Notice>
        )}
        {(task.error ?? noApps) && <Notice tone="danger">{task.error ?? noApps}</Notice>}
      </form>
    </Dialog>
  );
}
