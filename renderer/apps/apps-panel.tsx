import { AppWindow, Send, Share } from "lucide-react";
import type { ReactElement } from "react";
import type { CopyState } from "../../shared/ipc/links.ts";
import { displayName } from "../../shared/library/wording.ts";
import { useConnections } from "../connections/connections-store.ts";
import { useDraft } from "../editor/draft-store.ts";
import { openExport, openSend } from "../transfer/actions.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./apps.module.css";
import { CopyCard } from "./copy-card.tsx";
import { LinkButton } from "./link-button.tsx";
import { useCopies } from "./use-copies.ts";

function summarise(copies: CopyState[], isOutOfStep: (link: string) => boolean): string {
  const behind = copies.filter(
    ({ link, isBehind, isWaiting }) => isBehind || isWaiting || isOutOfStep(link),
  ).length;
  if (copies.length === 1) return `Its copy ${behind ? "lacks" : "has"} your latest changes.`;
  if (!behind) return "Every copy has your latest changes.";
  return `${behind} of ${copies.length} copies ${behind === 1 ? "lacks" : "lack"} your latest changes.`;
}

/** Where the open persona's copies live, and which are behind. */
export default function AppsPanel({ id }: { id: string }): ReactElement | null {
  const name = useDraft(({ draft }) => displayName(draft?.body.name ?? ""));
  const { value: copies, error } = useCopies(id);
  const troubles = useConnections((state) => state.troubles);
  const lackingLore = useConnections((state) => state.lackingLore);
  if (error)
    return (
      <div className={styles.page}>
        <Notice tone="danger">{error}</Notice>
      </div>
    );
  if (!copies) return null;

  const waysOut = (variant: "secondary" | "ghost"): ReactElement => (
    <>
      <LinkButton id={id} copies={copies} variant={variant} />
      <Button variant={variant} icon={Share} onClick={() => attempt(() => openExport([id]))}>
        Export for an app…
      </Button>
      <Button variant={variant} icon={Send} onClick={() => attempt(() => openSend([id]))}>
        Send to SillyTavern…
      </Button>
    </>
  );
  if (!copies.length)
    return (
      <EmptyState icon={AppWindow} title="Not in any app yet" actions={waysOut("secondary")}>
        Once you link, export or send <bdi>{name}</bdi>, this page shows where each copy is and whether it has
        your latest changes.
      </EmptyState>
    );
  return (
    <div className={styles.page}>
      <header>
        <h2>
          Where <bdi>{name}</bdi> lives
        </h2>
        <p role="status" className={styles.summary}>
          {summarise(copies, (link) => troubles.has(link) || lackingLore.has(link))}
        </p>
      </header>
      <ul aria-label="Copies" className={styles.copies}>
        {copies.map((copy) => (
          <CopyCard key={copy.link} id={id} copy={copy} />
        ))}
      </ul>
      <div className={styles.waysOut}>{waysOut("ghost")}</div>
    </div>
  );
}
