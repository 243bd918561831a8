import { type ReactElement, useState } from "react";
import { countOf } from "../../shared/library/wording.ts";
import type { ImportChoice } from "../../shared/reports/import-report.ts";
import type { ChosenSides } from "../merge/conflict-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { chooseFor } from "./actions.ts";
import { CloserLook } from "./closer-look.tsx";
import styles from "./import-dialog.module.css";
import { type Entry, type ImportResults, isWaiting, subjectOf, summarise } from "./import-results.ts";
import { ResultList } from "./result-list.tsx";
import { closeResults } from "./transfer-store.ts";
import { UpdateDialog } from "./update-dialog.tsx";
import { UpdateLorebookDialog } from "./update-lorebook-dialog.tsx";

const hasConflicts = (entry: Entry): boolean => Boolean(subjectOf(entry)?.conflicts?.length);

function aboutCopies(copies: Entry[]): string {
  const asked = copies.filter(hasConflicts).length;
  const alike = copies.filter((entry) => subjectOf(entry)?.isLikeness && !hasConflicts(entry)).length;
  return [
    `${copies.length} copies differ from your library. Updating merges their changes with yours.`,
    alike && `That includes ${countOf(alike, "lookalike")}.`,
    asked && `${asked} with a conflict will wait for you.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export default function ImportDialog({ results }: { results: ImportResults }): ReactElement {
  const { job, entries } = results;
  const [busy, setBusy] = useState<{ choice: ImportChoice; ids: string[] }>();
  const [sides, setSides] = useState<Record<string, ChosenSides>>({});
  // With the job, so that another drop brings the list back.
  const [looked, setLooked] = useState<{ job: string; id: string }>();
  const lookAt = (entry?: Entry): void => setLooked(entry && { job, id: entry.id });
  const isAlone = entries.length === 1;
  const looking = entries.find(
    (entry) => isWaiting(entry) && (isAlone || (looked?.job === job && looked.id === entry.id)),
  );
  const leaveLook = (): void => (isAlone ? closeResults() : lookAt());

  async function choose(choice: ImportChoice, chosen: Entry[]): Promise<void> {
    if (busy) return;
    setBusy({ choice, ids: chosen.map(({ id }) => id) });
    const waiting = await attempt(() => chooseFor(chosen, choice, ({ id }) => sides[id]));
    setBusy(undefined);
    if (!waiting || chosen.length > 1) return;
    // An update made meanwhile may have given this one a conflict.
    if (waiting.length) return lookAt(waiting[0]);
    if (isAlone && choice === "update") toast("Updated. The version before it is in History.");
    leaveLook();
  }

  function question(entry: Entry): ReactElement {
    const asking = {
      entry,
      busyWith: busy?.choice,
      onChoose: (choice: ImportChoice) => choose(choice, [entry]),
      onClose: leaveLook,
    };
    if (entry.kind !== "different") return <CloserLook key={entry.id} {...asking} />;
    const Update = entry.lorebook ? UpdateLorebookDialog : UpdateDialog;
    return (
      <Update
        key={entry.id}
        {...asking}
        sides={sides[entry.id] ?? {}}
        onChange={(chosen) => setSides({ ...sides, [entry.id]: chosen })}
      />
    );
  }
  if (looking && isAlone) return question(looking);

  const copies = entries.filter(({ kind }) => kind === "different");
  const characters = entries.filter(({ kind }) => kind === "character");
  const guesses = entries.filter(({ kind }) => kind === "guess");
  // Closing drops these changes, so it must not look like the way to take them.
  const waits = copies.length + guesses.length > 0;
  const forAll = (choice: ImportChoice, chosen: Entry[], label: string): ReactElement => (
    <Button
      size="sm"
      variant={choice === "update" ? "primary" : "secondary"}
      busy={busy?.choice === choice}
      disabled={!chosen.length}
      onClick={() => choose(choice, chosen)}
    >
      {label}
    </Button>
  );
  return (
    <Dialog
      title="Import results"
      description={summarise(results)}
      className={styles.results}
      onClose={closeResults}
      footer={
        <Button variant={waits ? "secondary" : "primary"} onClick={closeResults}>
          {waits ? "Not now" : "Done"}
        </Button>
      }
    >
      {copies.length > 1 && (
        <Notice
          action={
            <div className={styles.buttons}>
              {forAll(
                "update",
                copies.filter((entry) => !hasConflicts(entry)),
                "Update all",
              )}
              {forAll("keep-both", copies, "Keep both of each")}
            </div>
          }
        >
          {aboutCopies(copies)}
        </Notice>
      )}
      {characters.length > 1 && (
        <Notice action={forAll("as-persona", characters, "Import all as personas")}>
          {characters.length} files are character cards, not personas.
        </Notice>
      )}
      {guesses.length > 1 && (
        <Notice action={forAll("as-persona", guesses, "Add all as personas")}>
          {guesses.length} texts may be personas. None is added until you say so.
        </Notice>
      )}
      <ResultList
        key={job}
        entries={entries}
        busyIds={busy?.choice === "update" ? busy.ids : undefined}
        onLook={lookAt}
        onUpdate={(entry) => (hasConflicts(entry) ? lookAt(entry) : void choose("update", [entry]))}
      />
      {/* Over the list, which so keeps its place and gets the focus back. */}
      {looking && question(looking)}
    </Dialog>
  );
}
