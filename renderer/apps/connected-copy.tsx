import type { ReactElement } from "react";
import type { CopyState } from "../../shared/ipc/links.ts";
import { useConnection, useConnections } from "../connections/connections-store.ts";
import { TroubleAction } from "../connections/trouble-actions.tsx";
import { STANDINGS, type Standing, standingOf, subjectOf } from "../connections/wording.ts";
import { Badge } from "../ui/notice.tsx";
import styles from "./apps.module.css";

const EXPLANATIONS: Record<Standing, string> = {
  "in-step": "Edits on either side reach the other.",
  waiting: "It gets your latest changes at the next sync.",
  conflict: "Both sides changed the same words. They stay as they are until you choose.",
  missing: "The copy is gone from the app. Nothing was deleted here.",
  failed: "The last sync did not work for it.",
};

/** How a copy in a connected app stands, and what to do about it. `id` is the persona's. */
export function ConnectedCopy({ id, copy }: { id: string; copy: CopyState }): ReactElement {
  const { link, variant, place, hasLostVariant } = copy;
  const connection = useConnection(copy.connection);
  const trouble = useConnections(({ troubles }) => troubles.get(link));
  const lacksLore = useConnections(({ lackingLore }) => lackingLore.has(link));
  const state = hasLostVariant ? "missing" : standingOf(trouble, copy.isWaiting || lacksLore);
  const { label, tone } = connection ? STANDINGS[state] : ({ label: "Disconnected", tone: "info" } as const);
  const usual =
    (hasLostVariant && "Its variant was deleted here. The copy stays as it is until you choose.") ||
    (copy.isPending && state === "waiting" ? "The copy is made at the next sync." : EXPLANATIONS[state]);
  const cause = state === "waiting" ? connection?.problem?.message : undefined;
  const inLore =
    trouble?.lorebooks &&
    `Its lore is ${state === "conflict" ? "in conflict" : "gone from the app"}: ${subjectOf(trouble)}.`;
  return (
    <div className={styles.about}>
      <h3>
        {connection?.title ?? copy.app}
        {variant && (
          <Badge tone="accent" title={variant.name}>
            <bdi>{variant.name}</bdi>
          </Badge>
        )}
        <Badge tone={tone}>{label}</Badge>
      </h3>
      <p className={styles.place}>
        <bdi>{place?.path}</bdi>
      </p>
      <p>
        {connection
          ? (cause ?? (inLore || trouble?.notes?.join(" ") || usual))
          : "The link goes on if you connect this app again."}
      </p>
      <div className={styles.actions}>
        {connection && state !== "in-step" && (
          <TroubleAction connection={connection.id} trouble={{ persona: id, link, state, hasLostVariant }} />
        )}
      </div>
    </div>
  );
}
