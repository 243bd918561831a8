import { type ReactElement, useEffect, useState } from "react";
import { useCommand } from "./actions/commands.ts";
import { useUndoCommands } from "./actions/undo-commands.ts";
import styles from "./app.module.css";
import { ConnectionsLayer } from "./connections/connections-layer.tsx";
import { useDraft } from "./editor/draft-store.ts";
import { openSettings, useLayout } from "./layout/layout-store.ts";
import { TabCommands } from "./layout/tab-commands.tsx";
import { useLorebookCommands } from "./lorebooks/lorebook-commands.ts";
import { MergeLayer } from "./merge/merge-layer.tsx";
import { LibraryLayer } from "./shelf/library-layer.tsx";
import { LIST_ID } from "./shelf/persona-list.tsx";
import { Shelf } from "./shelf/shelf.tsx";
import { useShelf } from "./shelf/shelf-store.ts";
import { Welcome } from "./shelf/welcome.tsx";
import { TransferLayer } from "./transfer/transfer-layer.tsx";
import { ErrorBoundary } from "./ui/error-boundary.tsx";
import { keepFocus } from "./ui/keep-focus.ts";
import { dialogOnDemand, onDemand } from "./ui/on-demand.tsx";
import { Toaster } from "./ui/toaster.tsx";
import { TooltipProvider } from "./ui/tooltip.tsx";
import { useAccent } from "./ui/use-accent.ts";

// The shelf is usable before any of this is read.
const Workspace = onDemand(() => import("./layout/workspace.tsx"));
const LorebookWorkspace = onDemand(() => import("./lorebooks/lorebook-workspace.tsx"));
const TemplateDialog = dialogOnDemand(() => import("./editor/template-dialog.tsx"));
const ReplaceDialog = dialogOnDemand(() => import("./replace/replace-dialog.tsx"));
const ConnectionsPage = onDemand(() => import("./connections/connections-page.tsx"));
const SettingsDialog = dialogOnDemand(() => import("./settings/settings-dialog.tsx"));

const Gallery = onDemand(() => import("./gallery/gallery.tsx"));

const PAGES = {
  personas: undefined,
  gallery: undefined,
  lorebooks: LorebookWorkspace,
  connections: ConnectionsPage,
};

function Main(): ReactElement {
  const isOpen = useShelf((shelf) => shelf.openId !== null);
  const place = useLayout((layout) => layout.place);
  const Page = PAGES[place];
  useAccent(useDraft(({ draft }) => (Page ? undefined : draft?.body.presentation?.signatureColor)));
  return (
    <main className={styles.main}>
      <ErrorBoundary>{Page ? <Page /> : isOpen ? <Workspace /> : <Welcome />}</ErrorBoundary>
    </main>
  );
}

/** The commands that work with no persona open, and the dialogs that they open. */
function WindowCommands(): ReactElement {
  const section = useLayout((layout) => layout.settingsSection);
  const [isChoosingTemplate, setChoosingTemplate] = useState(false);
  const [isReplacing, setReplacing] = useState(false);
  useCommand("replace", () => setReplacing(true));
  useCommand("settings", () => openSettings());
  useCommand("new-from-template", () => setChoosingTemplate(true));
  useUndoCommands();
  useLorebookCommands();
  return (
    <>
      {section && <SettingsDialog section={section} />}
      {isReplacing && <ReplaceDialog onClose={() => setReplacing(false)} />}
      {isChoosingTemplate && <TemplateDialog onClose={() => setChoosingTemplate(false)} />}
    </>
  );
}

function Screen(): ReactElement {
  if (useLayout(({ place }) => place === "gallery"))
    return (
      <ErrorBoundary>
        <Gallery />
      </ErrorBoundary>
    );
  return (
    <div className={styles.app}>
      <aside className={styles.shelf}>
        <ErrorBoundary>
          <Shelf />
        </ErrorBoundary>
      </aside>
      <Main />
    </div>
  );
}

export function App(): ReactElement {
  useEffect(() => keepFocus(() => document.getElementById(LIST_ID)), []);
  return (
    <TooltipProvider delayDuration={500}>
      <Screen />
      <LibraryLayer />
      <TransferLayer />
      <MergeLayer />
      <WindowCommands />
      <TabCommands />
      <ConnectionsLayer />
      <Toaster />
    </TooltipProvider>
  );
}
