import { FolderOpen } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useState } from "react";
import type { Grant } from "../../shared/ipc/declare.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { SendChange, SendPlan } from "../../shared/reports/export-plan.ts";
import { NO_OFFERS } from "../../shared/reports/export-plan.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Field, Select } from "../ui/inputs.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { WordDiff } from "../ui/word-diff.tsx";
import { LossList } from "./loss-list.tsx";
import { Offers } from "./offers.tsx";
import styles from "./send-dialog.module.css";
import { closeTransfer } from "./transfer-store.ts";

const MOST_SHOWN = 50;
const TITLE = "Send to SillyTavern";

function Change({
  change: { action, name, before, after, hasNewPortrait, alsoChanged = [] },
}: {
  change: SendChange;
}): ReactElement {
  return (
    <li className={styles.change}>
      <p className={styles.heading}>
        <strong dir="auto">{name}</strong>
        <Badge tone={action === "add" ? "success" : "accent"}>{action === "add" ? "New" : "Update"}</Badge>
        {hasNewPortrait && <Badge>{action === "add" ? "With portrait" : "New portrait"}</Badge>}
      </p>
      {before === after ? (
        <p className={styles.place}>The text stays as it is.</p>
      ) : (
        <WordDiff before={before} after={after} />
      )}
      {alsoChanged.length > 0 && <p className={styles.place}>Changes {alsoChanged.join(", ")}.</p>}
    </li>
  );
}

function Changes({ plan: { folder, changes, books, refused } }: { plan: SendPlan }): ReactElement {
  return (
    <>
      <p className={styles.place}>In {folder}</p>
      {refused.length > 0 && <Notice tone="danger">{refused.map(({ message }) => message).join(" ")}</Notice>}
      <ul className={styles.changes} aria-label="Changes">
        {changes.slice(0, MOST_SHOWN).map((change) => (
          <Change key={change.key} change={change} />
        ))}
        {changes.length > MOST_SHOWN && (
          <li className={styles.change}>And {countOf(changes.length - MOST_SHOWN, "more persona")}.</li>
        )}
        {books.length > 0 && <li className={styles.change}>Lorebooks to add: {books.join(", ")}.</li>}
      </ul>
    </>
  );
}

export default function SendDialog({ ids }: { ids: string[] }): ReactElement {
  const [users, setUsers] = useState<Grant[]>([]);
  const [token, setToken] = useState<string>();
  // A new object, equal or not, asks for the plan again.
  const [options, setOptions] = useState(NO_OFFERS);
  const [isSending, setSending] = useState(false);
  const [pickError, setPickError] = useState<string>();
  const [backup, setBackup] = useState<string>();
  const { value: planned, error } = useAnswer(
    useCallback(
      async () =>
        token && { token, options, plan: await invoke("sillytavern.plan", { ids, token, options }) },
      [ids, token, options],
    ),
  );
  const plan = planned && planned.token === token ? planned.plan : undefined;
  const isCurrent = planned && planned.options === options;

  const pick = useCallback(async (again: boolean): Promise<void> => {
    const found = await invoke("sillytavern.pick", { again });
    if (!found.length) return;
    setUsers(found);
    setToken(found[0]?.token);
  }, []);
  // The last install may be gone; the user is then simply asked for one.
  useEffect(() => void pick(true).catch(() => undefined), [pick]);

  async function send(): Promise<void> {
    setSending(true);
    const made = await attempt(() => invoke("sillytavern.send"));
    setSending(false);
    if (made) setBackup(made);
    else setOptions({ ...options });
  }

  if (backup) {
    return (
      <Dialog
        title={TITLE}
        onClose={closeTransfer}
        footer={
          <Button variant="primary" onClick={closeTransfer}>
            Done
          </Button>
        }
      >
        <Notice tone="success" title="Sent. Start SillyTavern to see the change.">
          <span className={styles.place}>What was replaced is in {backup}</span>
        </Notice>
      </Dialog>
    );
  }
  function choose(): void {
    setPickError(undefined);
    pick(false).catch((failure) => setPickError(messageOf(failure)));
  }

  const footer = (
    <>
      {token && (
        <Button variant="ghost" icon={FolderOpen} className={styles.other} onClick={choose}>
          Another install…
        </Button>
      )}
      <Button onClick={closeTransfer}>Cancel</Button>
      {token && (
        <Button
          variant="primary"
          busy={isSending}
          disabled={!isCurrent || !plan?.changes.length}
          onClick={send}
        >
          Send {countOf(plan?.changes.length ?? ids.length)}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={TITLE}
      description="Adds or updates personas in an install on this computer. What it replaces is backed up first."
      className={styles.dialog}
      footer={footer}
      onClose={closeTransfer}
    >
      <div className={styles.stack}>
        {pickError && <Notice tone="danger">{pickError}</Notice>}
        {!token && (
          <EmptyState
            icon={FolderOpen}
            title="Where is SillyTavern?"
            actions={
              <Button variant="primary" onClick={choose}>
                Choose its folder…
              </Button>
            }
          >
            Stop SillyTavern and close its tabs, then choose the folder that it is installed in.
          </EmptyState>
        )}
        {token && users.length > 1 && (
          <Field label="User">
            <Select
              value={token}
              options={users.map((user) => ({ value: user.token, label: user.name }))}
              onChange={setToken}
            />
          </Field>
        )}
        {error && (
          <Notice
            tone="danger"
            action={
              <Button size="sm" onClick={() => setOptions({ ...options })}>
                Check again
              </Button>
            }
          >
            {error}
          </Notice>
        )}
        {token && !plan && !error && <Spinner size={20} />}
        {plan && (
          <>
            <Changes plan={plan} />
            <Offers offers={plan.offers} options={options} onChange={setOptions} />
            <LossList report={plan.losses} isMany={ids.length > 1} />
          </>
        )}
      </div>
    </Dialog>
  );
}
