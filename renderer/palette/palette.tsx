import { Command } from "cmdk";
import { partition } from "es-toolkit";
import { Search, Undo2 } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import type { ShelfRow } from "../../shared/library/shelf.ts";
import { displayName } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { useLoreActions } from "../lorebooks/palette-hits.ts";
import { RowPortrait } from "../shelf/row-portrait.tsx";
import { closeDialog, openPersona } from "../shelf/shelf-store.ts";
import { restorePersonas } from "../shelf/trash-actions.ts";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import styles from "./palette.module.css";
import {
  commandActions,
  matching,
  type PaletteAction,
  scopeActions,
  searchAction,
} from "./palette-actions.ts";

const PERSONAS_SHOWN = 8;
const RECENTS_SHOWN = 4;

/** The palette goes first, so that what runs next can take the focus or open its own dialog. */
function choose(run: () => unknown): void {
  flushSync(closeDialog);
  setTimeout(() => attempt(run));
}

/** The rows of the last search stay on show until the next are found, and are stale meanwhile. */
function usePersonas(search: string): { personas: ShelfRow[]; isStale: boolean } {
  const ask = useCallback(async () => {
    const query = search ? { search } : { scope: { kind: "recent" as const } };
    const limit = search ? PERSONAS_SHOWN : RECENTS_SHOWN;
    return { search, page: await invoke("shelf.page", { query, offset: 0, limit }) };
  }, [search]);
  const { value, error } = useAnswer(ask);
  return { personas: value?.page.rows ?? [], isStale: !error && value?.search !== search };
}

function useTrashed(search: string): PaletteAction[] {
  const ask = useCallback(async () => {
    if (!search) return undefined;
    const query = { search: search.replace(/^restore\b/i, ""), scope: { kind: "trash" as const } };
    return { search, page: await invoke("shelf.page", { query, offset: 0, limit: RECENTS_SHOWN }) };
  }, [search]);
  const { value } = useAnswer(ask);
  // A quick Enter must not restore what the search before this one found.
  if (value?.search !== search) return [];
  return value.page.rows.map(({ id, name }) => ({
    key: `restore ${id}`,
    label: `Restore ${displayName(name)}`,
    icon: Undo2,
    run: () => restorePersonas([id]),
  }));
}

function Actions({ heading, actions }: { heading: string; actions: PaletteAction[] }): ReactElement | null {
  if (!actions.length) return null;
  return (
    <Command.Group heading={heading}>
      {actions.map(({ key, label, icon: Icon, hint, run }) => (
        <Command.Item key={key} value={key} onSelect={() => choose(run)}>
          <Icon size={15} aria-hidden />
          <bdi className={styles.label}>{label}</bdi>
          {hint && <kbd>{hint}</kbd>}
        </Command.Item>
      ))}
    </Command.Group>
  );
}

function Personas({ heading, rows }: { heading: string; rows: ShelfRow[] }): ReactElement | null {
  if (!rows.length) return null;
  return (
    <Command.Group heading={heading}>
      {rows.map((row) => (
        <Command.Item key={row.id} value={row.id} onSelect={() => choose(() => openPersona(row.id))}>
          <RowPortrait persona={row} width={24} />
          <bdi className={styles.label}>{displayName(row.name)}</bdi>
          <bdi className={styles.detail}>{[row.distinction, row.subtitle].filter(Boolean).join(" · ")}</bdi>
        </Command.Item>
      ))}
    </Command.Group>
  );
}

export function Palette(): ReactElement {
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState("");
  const [isEnterWaiting, setEnterWaiting] = useState(false);
  const search = typed.trim();
  const { personas, isStale } = usePersonas(search);
  const trashed = useTrashed(search);
  const lore = useLoreActions(search);
  const [destructive, commands] = partition(
    matching(commandActions(), search),
    (action) => !!action.isDestructive,
  );
  const scopes = matching(scopeActions(), search);

  // Personas arrive a moment after the rest, so with a search they go last and never move under the cursor.
  const personaKeys = personas.map(({ id }) => id);
  const actionKeys = [...commands, ...scopes].map(({ key }) => key);
  const found = [...actionKeys, ...personaKeys, ...[...lore, ...trashed].map(({ key }) => key)];
  const fallback = destructive.length && !found.length ? [searchAction(search)] : [];
  const harmless = search ? found : [...personaKeys, ...actionKeys];
  const keys = [...harmless, ...[...fallback, ...destructive].map(({ key }) => key)];
  const current = keys.includes(chosen) ? chosen : (keys[0] ?? "");
  // A quick Enter is for the persona that was typed, and not for the one that still stands first.
  const isUnsure = isStale && (!current || personaKeys.includes(current));
  useEffect(() => {
    if (!isEnterWaiting || isStale) return;
    setEnterWaiting(false);
    const [first] = personas;
    if (first) choose(() => openPersona(first.id));
  }, [isEnterWaiting, isStale, personas]);
  return (
    <Dialog bare title="Command palette" className={styles.palette} onClose={closeDialog}>
      <Command
        label="Find a persona or a command"
        shouldFilter={false}
        vimBindings={false}
        loop
        value={current}
        onValueChange={(key) => setChosen(isStale && personaKeys.includes(key) ? "" : key)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.nativeEvent.isComposing || !isUnsure) return;
          event.preventDefault();
          setEnterWaiting(true);
        }}
      >
        <div className={styles.input}>
          <Search size={17} aria-hidden />
          <Command.Input
            dir="auto"
            placeholder="Find a persona or a command"
            value={typed}
            onValueChange={(text) => {
              setTyped(text);
              setChosen("");
            }}
          />
        </div>
        <Command.List tabIndex={0}>
          {!search && <Personas heading="Recent" rows={personas} />}
          <Actions heading="Commands" actions={commands} />
          <Actions heading="Show on the shelf" actions={scopes} />
          {search && <Personas heading="Personas" rows={personas} />}
          <Actions heading="Lorebooks" actions={lore} />
          <Actions heading="Search" actions={fallback} />
          <Actions heading="In the trash" actions={trashed} />
          <Actions heading="Remove" actions={destructive} />
        </Command.List>
        {!keys.length && <p className={styles.empty}>Nothing matches.</p>}
      </Command>
    </Dialog>
  );
}
