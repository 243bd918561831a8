import { ChevronLeft, Download, LibraryBig, Plus, Search, Trash2 } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { foldText } from "../../shared/library/search-text.ts";
import { countOf } from "../../shared/library/wording.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { useCommand } from "../actions/commands.ts";
import { showPlace } from "../layout/layout-store.ts";
import rows from "../shelf/persona-list.module.css";
import { LIST_ID } from "../shelf/persona-list.tsx";
import { PurgeQuestion } from "../shelf/purge-dialog.tsx";
import shelf from "../shelf/shelf.module.css";
import { useShelf } from "../shelf/shelf-store.ts";
import { pickAndImport } from "../transfer/actions.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import { askToPurge, createLorebook, purgeLorebooks } from "./lorebook-actions.ts";
import { LorebookList, type LorebookRow, openRow } from "./lorebook-list.tsx";
import { useLorebookPlace } from "./lorebook-store.ts";
import { useLorebookHits, useLorebooks } from "./use-lorebooks.ts";

const SCOPES = [
  { label: "Lorebooks", icon: LibraryBig, isTrash: false },
  { label: "Trash", icon: Trash2, isTrash: true },
];

function Purge(): ReactElement | null {
  const purging = useLorebookPlace((place) => place.purging);
  if (!purging?.[0]) return null;
  return (
    <PurgeQuestion
      subject={purging.length > 1 ? countOf(purging.length, "lorebook") : lorebookName(purging[0])}
      parts="The entries and history"
      onConfirm={() => purgeLorebooks(purging.map(({ id }) => id))}
      onClose={() => useLorebookPlace.setState({ purging: null })}
    />
  );
}

/** The sidebar of the Lorebooks place. */
export default function LorebookShelf(): ReactElement {
  const { search, showsTrash, wantsFocus } = useLorebookPlace();
  const disabled = useShelf(({ overview }) => Boolean(overview?.readOnly));
  const { value: { shelved, trashed = [] } = {}, error } = useLorebooks();
  const hits = useLorebookHits(showsTrash ? "" : search);
  const found = hits && new Map(hits.map(({ id, total }) => [id, total]));
  const listed: LorebookRow[] = showsTrash
    ? trashed.filter(({ name }) => foldText(name).includes(foldText(search.trim())))
    : (shelved ?? [])
        .filter(({ id }) => found?.has(id) ?? true)
        .map((row) => ({ ...row, matches: found?.get(row.id) }));

  const hasArrived = useRef(false);
  useEffect(() => {
    if (hasArrived.current || !shelved || (search.trim() && !showsTrash && !hits)) return;
    hasArrived.current = true;
    if (listed[0] && (hits || !useLorebookPlace.getState().openId)) openRow(listed[0]);
  });
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!wantsFocus || !(shelved || error)) return;
    useLorebookPlace.setState({ wantsFocus: false });
    // It may have been put somewhere else while the list loaded.
    if (document.activeElement !== document.body) return;
    (listed.length ? document.getElementById(LIST_ID) : input.current)?.focus();
  });
  useCommand("search", () => {
    input.current?.focus();
    input.current?.select();
  });

  const emptiness = showsTrash ? "The trash is empty." : "Your lorebooks will appear here.";
  return (
    <>
      <div className={shelf.top}>
        <IconButton icon={ChevronLeft} label="Back to personas" onClick={() => showPlace("personas")} />
        <TextInput
          ref={input}
          type="search"
          icon={Search}
          aria-label="Search lorebooks"
          placeholder="Search"
          spellCheck={false}
          className={shelf.search}
          value={search}
          onChange={(typed) => useLorebookPlace.setState({ search: typed })}
          onKeyDown={({ key, nativeEvent }) => {
            if (nativeEvent.isComposing || !["Enter", "ArrowDown"].includes(key) || !listed[0]) return;
            openRow(listed[0]);
            document.getElementById(LIST_ID)?.focus();
          }}
        />
      </div>
      <div className={shelf.scopes}>
        <div className={shelf.fixed}>
          <div>
            {SCOPES.map(({ label, icon: Icon, isTrash }) => (
              <button
                key={label}
                type="button"
                className={shelf.scope}
                aria-pressed={isTrash === showsTrash}
                aria-label={isTrash ? label : "All lorebooks"}
                title={label}
                onClick={() => useLorebookPlace.setState({ showsTrash: isTrash })}
              >
                <Icon size={15} aria-hidden />
                {isTrash === showsTrash && label}
              </button>
            ))}
          </div>
          <span className={shelf.count}>{listed.length || ""}</span>
        </div>
      </div>
      <div className={rows.frame}>
        <LorebookList lorebooks={listed} isTrash={showsTrash} />
        {(shelved || error) && !listed.length && (
          <p className={rows.nothing}>{error ?? (search.trim() ? "No lorebook matches." : emptiness)}</p>
        )}
      </div>
      <div className={shelf.footer}>
        {showsTrash ? (
          <Button icon={Trash2} disabled={disabled || !trashed.length} onClick={() => askToPurge(trashed)}>
            Empty trash…
          </Button>
        ) : (
          <>
            <Button icon={Plus} disabled={disabled} onClick={() => attempt(createLorebook)}>
              New
            </Button>
            <Button icon={Download} disabled={disabled} onClick={() => attempt(() => pickAndImport("files"))}>
              Import
            </Button>
          </>
        )}
      </div>
      <Purge />
    </>
  );
}
