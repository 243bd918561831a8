import { FolderOpen } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useMemo, useState } from "react";
import type { Grant } from "../../shared/ipc/declare.ts";
import { countOf } from "../../shared/library/wording.ts";
import type { ExportOptions, SendChange } from "../../shared/reports/export-plan.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { invoke } from "../bridge.ts";
import type { ChosenSides } from "../merge/conflict-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Field, Select } from "../ui/inputs.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { LossList } from "./loss-list.tsx";
import { Offers } from "./offers.tsx";
import { isSent, SendChanges } from "./send-changes.tsx";
import { SendConflicts } from "./send-conflicts.tsx";
import styles from "./send-dialog.module.css";
import { closeTransfer } from "./transfer-store.ts";
import { choiceOnShow, VariantChoice, variantOptions } from "./variant-choice.tsx";

const TITLE = "Send to SillyTavern";

/** Without `install`, the last one is offered. */
export default function SendDialog({
  ids,
  install,
  firstVariant,
}: {
  ids: string[];
  install?: Grant;
  firstVariant?: string;
}): ReactElement {
  const [users, setUsers] = useState<Grant[]>([]);
  const [token, setToken] = useState(install?.token);
  const [sides, setSides] = useState<Record<string, ChosenSides>>({});
  const [resolving, setResolving] = useState<SendChange>();
  // A new object, equal or not, asks for the plan again.
  const [offered, setOffered] = useState<ExportOptions>({});
  const [variant, chooseVariant] = useState(firstVariant ?? choiceOnShow(ids));
  const options = useMemo(() => ({ ...offered, ...variantOptions(variant) }), [offered, variant]);
  const choices = useAnswer(useCallback(() => invoke("export.targets", { ids }), [ids]));
  const [isSending, setSending] = useState(false);
  const [pickError, setPickError] = useState<string>();
  const [backup, setBackup] = useState<string>();
  const { value: planned, error } = useAnswer(
    useCallback(
      async () =>
        token && {
          token,
          options,
          sides,
          plan: await invoke("sillytavern.plan", { ids, token, options, sides }),
        },
      [ids, token, options, sides],
    ),
  );
  const plan = planned && planned.token === token ? planned.plan : undefined;
  const isCurrent = planned && planned.options === options && planned.sides === sides;
  const sent = plan?.changes.filter(isSent);
  const canSend = Boolean(sent?.length || plan?.books.length || plan?.updatedBooks.length);
  const isIdle = plan && !canSend && !plan.refused.length && !plan.changes.some(({ isHeld }) => isHeld);

  const pick = useCallback(async (again: boolean): Promise<void> => {
    const found = await invoke("sillytavern.pick", { again });
    if (!found.length) return;
    setUsers(found);
    setToken(found[0]?.token);
  }, []);
  // The last install may be gone; the user is then simply asked for one.
  useEffect(() => {
    if (!install) pick(true).catch(() => undefined);
  }, [pick, install]);

  async function send(): Promise<void> {
    setSending(true);
    const made = await attempt(() => invoke("sillytavern.send"));
    setSending(false);
    if (made) setBackup(made);
    else setOffered({ ...offered });
  }

  if (resolving && token) {
    const chosen = (own: ChosenSides): void => {
      setSides({ ...sides, [resolving.key]: own });
      setResolving(undefined);
    };
    return (
      <SendConflicts
        change={resolving}
        earlier={sides[resolving.key]}
        token={token}
        options={options}
        onClose={chosen}
      />
    );
  }
  if (backup) {
    const held = plan?.changes.filter(({ isHeld }) => isHeld).length;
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
          <span className={styles.place}>
            {held ? `Left out: ${countOf(held)} with a conflict. ` : ""}The files as they were are in {backup}
          </span>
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
      <Button onClick={closeTransfer}>{isIdle ? "Close" : "Cancel"}</Button>
      {token && !isIdle && (
        <Button variant="primary" busy={isSending} disabled={!isCurrent || !canSend} onClick={send}>
          {sent?.length === 0 ? "Send" : `Send ${countOf(sent?.length ?? ids.length)}`}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={TITLE}
      description="Merges your changes into an install on this computer. Edits made there stay, and its files are backed up first."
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
        {token && (
          <VariantChoice
            variants={choices.value?.variants}
            isMany={ids.length > 1}
            value={variant}
            onChange={chooseVariant}
          />
        )}
        {error && (
          <Notice
            tone="danger"
            action={
              <Button size="sm" onClick={() => setOffered({ ...offered })}>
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
            <p className={styles.place}>In {plan.folder}</p>
            {plan.refused.length > 0 && (
              <Notice tone="danger">{plan.refused.map(({ message }) => message).join(" ")}</Notice>
            )}
            {isIdle && (
              <Notice tone="success" title="Nothing to send">
                SillyTavern already has every change of yours that it can hold.
              </Notice>
            )}
            <SendChanges plan={plan} onResolve={setResolving} />
            <Offers
              ids={ids}
              losses={plan.losses}
              offers={plan.offers}
              options={offered}
              onChange={setOffered}
            />
            {canSend && <LossList report={plan.losses} isMany={ids.length > 1} />}
          </>
        )}
      </div>
    </Dialog>
  );
}
