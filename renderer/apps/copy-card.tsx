import { Download, File, FolderOpen, Plug, Send, Share, Unlink } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { CopyState } from "../../shared/ipc/links.ts";
import { undoably } from "../actions/undoably.ts";
import { invoke } from "../bridge.ts";
import { importGrants } from "../transfer/actions.ts";
import { showTransfer } from "../transfer/transfer-store.ts";
import { ONLY_BASE, WHOLE } from "../transfer/variant-choice.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { formatMoment } from "../ui/format-moment.ts";
import { Badge } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./apps.module.css";
import { ConnectedCopy } from "./connected-copy.tsx";

interface CopyProps {
  /** The persona's. */
  id: string;
  copy: CopyState;
}

function UnlinkDialog({
  id,
  copy: { link, app },
  onClose,
}: CopyProps & { onClose: () => void }): ReactElement {
  async function unlink(): Promise<void> {
    await undoably({
      name: "the unlinking",
      ids: [id],
      run: () => invoke("links.unlink", { id, link }),
      done: () => `Unlinked the copy in ${app}.`,
    });
    onClose();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={() => attempt(unlink)}>
        Unlink
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Unlink the copy in ${app}?`}
      description="Nothing is deleted, there or here. The studio forgets what that copy held, so it can no longer tell its changes from yours."
      size="sm"
      footer={footer}
      onClose={onClose}
    />
  );
}

/** A copy that no connection keeps in step. */
function LooseCopy({ id, copy }: CopyProps): ReactElement {
  const { link, app, place, fileName, isGone, isBehind, agreedAt, target, variant } = copy;
  const isInstall = place?.kind === "install";
  const main = { size: "sm", variant: isBehind ? "primary" : "secondary" } as const;
  const send = async (): Promise<void> =>
    showTransfer({
      kind: "send",
      ids: [id],
      variant: variant?.id ?? ONLY_BASE,
      install: await invoke("links.grant", { id, link }),
    });
  const bringIn = async (): Promise<void> => importGrants([await invoke("links.grant", { id, link })], id);
  return (
    <div className={styles.about}>
      <h3>
        {app}
        {variant && (
          <Badge tone="accent" title={variant.name}>
            <bdi>{variant.name}</bdi>
          </Badge>
        )}
        <Badge tone={isBehind ? "warning" : "success"}>{isBehind ? "Behind" : "Up to date"}</Badge>
        {isGone && <Badge>{isInstall ? "Folder not found" : "File not found"}</Badge>}
      </h3>
      <p className={styles.place}>
        <bdi>{place?.path ?? fileName}</bdi>
      </p>
      <p>Last in step {formatMoment(agreedAt)}</p>
      <div className={styles.actions}>
        {isInstall && !isGone ? (
          <Button {...main} icon={Send} onClick={() => attempt(send)}>
            Send…
          </Button>
        ) : (
          target && (
            <Button
              {...main}
              icon={Share}
              onClick={() =>
                showTransfer({ kind: "export", ids: [id], target, variant: variant?.id ?? WHOLE })
              }
            >
              Export again…
            </Button>
          )
        )}
        {place && !isGone && (
          <Button size="sm" icon={Download} onClick={() => attempt(bringIn)}>
            Bring in changes
          </Button>
        )}
      </div>
    </div>
  );
}

export function CopyCard({ id, copy }: CopyProps): ReactElement {
  const [isUnlinking, setUnlinking] = useState(false);
  const Icon = copy.connection ? Plug : copy.place?.kind === "install" ? FolderOpen : File;
  return (
    <li className={styles.copy}>
      <span className={styles.icon}>
        <Icon size={18} aria-hidden />
      </span>
      {copy.connection ? <ConnectedCopy id={id} copy={copy} /> : <LooseCopy id={id} copy={copy} />}
      <IconButton size="sm" icon={Unlink} label="Unlink…" onClick={() => setUnlinking(true)} />
      {isUnlinking && <UnlinkDialog id={id} copy={copy} onClose={() => setUnlinking(false)} />}
    </li>
  );
}
