import { Download, Ellipsis, FlaskConical, LibraryBig, Plus, Share, TriangleAlert } from "lucide-react";
import { type ReactElement, useState } from "react";
import { flushSync } from "react-dom";
import type { LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import { useCommand } from "../actions/commands.ts";
import { UndoButtons } from "../actions/undo-buttons.tsx";
import { unlessInDialog } from "../actions/unless-in-dialog.ts";
import { saveAll } from "../documents/unsaved.ts";
import { SaveFailure, SaveState } from "../editor/save-state.tsx";
import { HistoryButton } from "../history/history-button.tsx";
import layout from "../layout/workspace.module.css";
import { pickAndImport } from "../transfer/actions.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Menu } from "../ui/menu.tsx";
import { dialogOnDemand } from "../ui/on-demand.tsx";
import { attempt } from "../ui/toast.ts";
import { addEntry } from "./entries/entry-actions.ts";
import {
  askToPurge,
  createLorebook,
  duplicateLorebook,
  exportLorebook,
  restoreLorebook,
  trashLorebook,
} from "./lorebook-actions.ts";
import { lorebookMenu } from "./lorebook-menu.ts";
import { LorebookPage } from "./lorebook-page.tsx";
import { useLorebook, useLorebookPlace } from "./lorebook-store.ts";
import { TEST_LABEL, TestBox } from "./test-box.tsx";

const LorebookHistory = dialogOnDemand(() => import("./lorebook-history.tsx"));

function summaryOf(id: string): LorebookSummary {
  const { glance } = useLorebookPlace.getState();
  const { draft } = useLorebook.getState();
  return glance?.id === id ? glance : { id, name: draft?.name ?? "", entryCount: draft?.entries.length ?? 0 };
}

/** The persona's commands, which mean the lorebook while that is on screen. */
function ShelvedCommands({ id }: { id: string }): null {
  useCommand(
    "duplicate",
    unlessInDialog(() => duplicateLorebook(id)),
  );
  useCommand(
    "trash",
    unlessInDialog(() => trashLorebook(id)),
  );
  return null;
}

function TrashedCommands({ id }: { id: string }): null {
  useCommand(
    "restore",
    unlessInDialog(() => restoreLorebook(id)),
  );
  useCommand(
    "trash",
    unlessInDialog(() => askToPurge([summaryOf(id)])),
  );
  return null;
}

function OpenLorebook({ id, isTrashed }: { id: string; isTrashed: boolean }): ReactElement {
  const [isTesting, setTesting] = useState(false);
  function test(): void {
    flushSync(() => setTesting(true));
    document.querySelector<HTMLElement>(`[aria-label="${TEST_LABEL}"]`)?.focus();
  }
  const toggleTest = (): void => (isTesting ? setTesting(false) : test());
  useCommand("save", saveAll);
  useCommand(
    "export",
    unlessInDialog(() => exportLorebook(summaryOf(id))),
  );
  useCommand("new-entry", unlessInDialog(addEntry));
  useCommand("test-lorebook", unlessInDialog(test));
  useCommand("toggle-pane", unlessInDialog(toggleTest));
  return (
    <div className={layout.workspace}>
      <div className={layout.bar}>
        <span className={layout.views} />
        <SaveState of={useLorebook} />
        <UndoButtons />
        <HistoryButton of={useLorebook} dialog={LorebookHistory} />
        <Menu
          align="end"
          items={() => lorebookMenu(summaryOf(id), isTrashed)}
          trigger={<IconButton icon={Ellipsis} label="Lorebook actions" />}
        />
        <Button
          icon={FlaskConical}
          className={layout.lastTool}
          aria-expanded={isTesting}
          onClick={toggleTest}
        >
          Test
        </Button>
        <Button variant="primary" icon={Share} onClick={() => exportLorebook(summaryOf(id))}>
          Export
        </Button>
      </div>
      <SaveFailure of={useLorebook} />
      <div className={layout.columns}>
        <LorebookPage key={id} id={id} isTrashed={isTrashed} />
        {isTesting && <TestBox id={id} />}
      </div>
      {isTrashed ? <TrashedCommands id={id} /> : <ShelvedCommands id={id} />}
    </div>
  );
}

/** Everything to the right of the sidebar in the Lorebooks place. */
export default function LorebookWorkspace(): ReactElement | null {
  const isWanted = useLorebookPlace(({ openId }) => openId !== null);
  const glance = useLorebookPlace((place) => place.glance);
  const stored = useLorebook((state) => state.stored);
  const loadError = useLorebook((state) => state.loadError);
  const shown = glance ?? stored;
  if (shown) return <OpenLorebook id={shown.id} isTrashed={shown.trashed} />;
  if (loadError)
    return (
      <EmptyState icon={TriangleAlert} title="This lorebook could not be opened">
        {loadError}
      </EmptyState>
    );
  if (isWanted) return null;
  const ways = (
    <>
      <Button variant="primary" icon={Plus} onClick={() => attempt(createLorebook)}>
        New lorebook
      </Button>
      <Button icon={Download} onClick={() => attempt(() => pickAndImport("files"))}>
        Import a lorebook…
      </Button>
    </>
  );
  return (
    <>
      <h1 className="visually-hidden">Lorebooks</h1>
      <EmptyState icon={LibraryBig} title="Lore, sent only when it matters" actions={ways}>
        A lorebook holds the people, places and past of a persona. Each entry goes to the model when the chat
        mentions one of its keys.
      </EmptyState>
    </>
  );
}
