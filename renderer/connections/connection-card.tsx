import { Download, Ellipsis, FolderOpen, Globe, KeyRound, ListChecks, Unplug } from "lucide-react";
import type { ReactElement } from "react";
import { countOf, formatNumber } from "../../shared/library/wording.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu, type MenuEntry } from "../ui/menu.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { ChangeList } from "./change-list.tsx";
import { Companion } from "./companion.tsx";
import styles from "./connections.module.css";
import { type Connected, showConnectionDialog, useConnections } from "./connections-store.ts";
import { syncNow } from "./sync-actions.ts";
import { statusOf, whenOf } from "./wording.ts";

function menuOf({ id: connection, app }: Connected): MenuEntry[] {
  const show = (kind: "bring-in" | "plan" | "sign-in" | "disconnect") => () =>
    showConnectionDialog({ kind, connection });
  return [
    { label: "Bring in everything…", icon: Download, onSelect: show("bring-in") },
    { label: "Test and show the plan…", icon: ListChecks, onSelect: show("plan") },
    app.needsSignIn && { label: "Sign in again…", icon: KeyRound, onSelect: show("sign-in") },
    "separator",
    { label: "Disconnect…", icon: Unplug, danger: true, onSelect: show("disconnect") },
  ];
}

function Notices({ connection: { id, app, problem, troubles } }: { connection: Connected }): ReactElement {
  const isWritten = useConnections(({ written }) => written.includes(id));
  const heldUp = troubles.find(({ state }) => state === "waiting")?.notes?.at(-1);
  const signIn = app.needsSignIn && problem?.isSignedOut && (
    <Button size="sm" onClick={() => showConnectionDialog({ kind: "sign-in", connection: id })}>
      Sign in…
    </Button>
  );
  const done = (
    <Button
      size="sm"
      variant="ghost"
      onClick={() =>
        useConnections.setState(({ written }) => ({ written: written.filter((each) => each !== id) }))
      }
    >
      Done
    </Button>
  );
  return (
    <>
      {problem && (
        <Notice tone="warning" action={signIn}>
          {signIn ? `${app.label} has signed the studio out. Your changes wait here.` : problem.message}
        </Notice>
      )}
      {!problem && heldUp && <Notice>{heldUp}</Notice>}
      {isWritten && app.afterWriting && <Notice action={done}>{app.afterWriting}</Notice>}
    </>
  );
}

export function ConnectionCard({ connection, now }: { connection: Connected; now: number }): ReactElement {
  const { id, title, app, place, user, version, lastSyncAt, linked, troubles } = connection;
  const isSyncing = useConnections(({ syncing }) =>
    syncing.some((each) => (each.connection ? each.connection === id : lastSyncAt)),
  );
  const { label, tone } = statusOf(connection);
  const Icon = app.reachedBy === "folder" ? FolderOpen : Globe;
  const waiting = connection.waiting + troubles.filter(({ state }) => state === "waiting").length;
  const facts = [
    `${countOf(linked)} linked`,
    waiting && `${formatNumber(waiting)} waiting`,
    lastSyncAt && `Last sync ${whenOf(lastSyncAt, now)}`,
  ];
  return (
    <section aria-label={title} className={styles.card}>
      <header className={styles.top}>
        <span className={styles.icon}>
          <Icon size={18} aria-hidden />
        </span>
        <div className={styles.words}>
          <h2 className={styles.heading}>
            {title}
            <Badge tone={tone}>{label}</Badge>
          </h2>
          <p className={styles.detail}>
            <bdi>{[place, user, version && `version ${version}`].filter(Boolean).join(" · ")}</bdi>
          </p>
          <p className={styles.detail}>{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <Button
          size="sm"
          variant={lastSyncAt ? "secondary" : "primary"}
          busy={isSyncing}
          onClick={() => attempt(() => syncNow({ connection: id }))}
        >
          {lastSyncAt ? "Sync" : "First sync…"}
        </Button>
        <Menu
          align="end"
          items={menuOf(connection)}
          trigger={<IconButton size="sm" icon={Ellipsis} label={`More for ${title}`} />}
        />
      </header>
      <Notices connection={connection} />
      <Companion connection={id} />
      <ChangeList connection={connection} now={now} />
    </section>
  );
}
