import { Lightbulb, ListPlus, Plus, Search, Undo2 } from "lucide-react";
import { type ReactElement, useDeferredValue, useEffect, useMemo } from "react";
import { searchTerms } from "../../shared/library/search-text.ts";
import { countOf } from "../../shared/library/wording.ts";
import { searchTextOf } from "../../shared/lorebook/entry-edits.ts";
import { lorebookHints } from "../../shared/lorebook/hints.ts";
import { newLorebook } from "../../shared/lorebook/lorebook.ts";
import { LorebookTroubles } from "../connections/lorebook-troubles.tsx";
import editor from "../editor/editor.module.css";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { useSettledValue } from "../ui/use-settled.ts";
import { BulkBar } from "./entries/bulk-bar.tsx";
import { addEntry } from "./entries/entry-actions.ts";
import { EntryList } from "./entries/entry-list.tsx";
import { filterEntries, useEntryView } from "./entry-view.ts";
import { restoreLorebook } from "./lorebook-actions.ts";
import { LorebookHeader } from "./lorebook-header.tsx";
import { useLorebook, useLorebookPlace } from "./lorebook-store.ts";
import styles from "./lorebooks.module.css";
import { Totals } from "./totals.tsx";

export function LorebookPage({ id, isTrashed }: { id: string; isTrashed: boolean }): ReactElement {
  const loaded = useLorebook((state) => (state.id === id ? state.draft : null));
  const isReadOnly = useLorebook(({ stored }) => stored?.readOnly) || !loaded;
  const glance = useLorebookPlace((place) => place.glance);
  const draft = useMemo(
    () => loaded ?? { ...newLorebook(glance?.name), entries: glance?.opening ?? [] },
    [loaded, glance],
  );
  const { entries } = draft;
  const total = loaded ? entries.length : (glance?.entryCount ?? 0);

  const { search, showsOnlyHinted, openId, tickedIds, wanted } = useEntryView();
  const settled = useSettledValue(loaded);
  const hints = useMemo(
    () => new Map((settled ? lorebookHints(settled) : []).map(({ id, message }) => [id, message])),
    [settled],
  );
  const sought = useDeferredValue(search);
  const isFiltered = sought.trim() !== "" || showsOnlyHinted;
  const shown = useMemo(() => {
    if (!isFiltered) return entries;
    const terms = searchTerms(sought);
    // The entry that is being written stays, even once it no longer matches.
    return entries.filter(
      (entry) =>
        entry.id === openId ||
        ((!showsOnlyHinted || hints.has(entry.id)) &&
          terms.every((term) => searchTextOf(entry).includes(term))),
    );
  }, [entries, isFiltered, sought, showsOnlyHinted, hints, openId]);
  const isWantedHidden = wanted && isFiltered && !shown.some(({ id }) => id === wanted.id);
  useEffect(() => {
    if (isWantedHidden) useEntryView.setState({ search: "", showsOnlyHinted: false });
  }, [isWantedHidden]);
  const ticked = tickedIds.size ? shown.filter(({ id }) => tickedIds.has(id)) : [];

  const addButton = (variant: "primary" | "secondary"): ReactElement => (
    <Button variant={variant} icon={Plus} disabled={isReadOnly} onClick={addEntry}>
      Add an entry
    </Button>
  );
  return (
    <section className={editor.editor} aria-label="Lorebook" aria-busy={!loaded} data-editor>
      <div className={styles.top}>
        {isTrashed && (
          <Notice
            tone="warning"
            action={
              <Button size="sm" icon={Undo2} onClick={() => attempt(() => restoreLorebook(id))}>
                Restore
              </Button>
            }
          >
            This lorebook is in the trash, and is not sent.
          </Notice>
        )}
        <LorebookTroubles id={id} />
        <LorebookHeader id={id} draft={draft} isReadOnly={isReadOnly} />
        {ticked.length > 0 && <BulkBar ticked={ticked} shown={shown} />}
        {!ticked.length && total > 0 && (
          <div className={styles.tools}>
            <TextInput
              data-scratch
              type="search"
              icon={Search}
              aria-label="Search the entries"
              placeholder="Search"
              className={styles.grows}
              value={search}
              onChange={(typed) => filterEntries({ search: typed })}
            />
            {(hints.size > 0 || showsOnlyHinted) && (
              <Button
                variant="ghost"
                icon={Lightbulb}
                className={styles.hinted}
                aria-pressed={showsOnlyHinted}
                title="Show only the entries that have a hint"
                onClick={() => filterEntries({ showsOnlyHinted: !showsOnlyHinted })}
              >
                {countOf(hints.size, "hint")}
              </Button>
            )}
            {addButton("secondary")}
          </div>
        )}
      </div>
      {total ? (
        <EntryList
          entries={shown}
          hints={hints}
          isLoaded={loaded !== null}
          isReadOnly={isReadOnly}
          isFiltered={isFiltered}
        />
      ) : (
        <EmptyState icon={ListPlus} title="No entries yet" actions={addButton("primary")}>
          An entry is a text with keys. It goes to the model when the chat mentions one of them.
        </EmptyState>
      )}
      <Totals total={total} shown={isFiltered ? shown.length : undefined} entries={settled?.entries} />
    </section>
  );
}
