import type { ReactElement } from "react";
import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";
import { invoke } from "../bridge.ts";
import { HistoryDialog, type HistoryKind } from "../history/history-dialog.tsx";
import { lorebookChanges } from "./lorebook-changes.ts";
import { editLorebook, useLorebook } from "./lorebook-store.ts";

const LOREBOOKS: HistoryKind<LorebookDraft> = {
  list: (id) => invoke("lorebook.history", { id }),
  keep: (id) => invoke("lorebook.keep", { id }),
  edit: editLorebook,
  changesBetween: lorebookChanges,
};

export default function LorebookHistory(props: { id: string; onClose: () => void }): ReactElement {
  return <HistoryDialog kind={LOREBOOKS} present={useLorebook((state) => state.draft)} {...props} />;
}
