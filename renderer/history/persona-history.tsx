import type { ReactElement } from "react";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { isMature } from "../../shared/persona/rating.ts";
import { invoke } from "../bridge.ts";
import { editWhole, useDraft } from "../editor/draft-store.ts";
import { HistoryDialog, type HistoryKind } from "./history-dialog.tsx";
import { changesBetween } from "./version-changes.ts";

const PERSONAS: HistoryKind<PersonaDraft> = {
  list: (id) => invoke("history.list", { id }),
  keep: (id) => invoke("history.keep", { id }),
  edit: editWhole,
  changesBetween,
  isMature: ({ body }) => isMature(body),
};

export default function PersonaHistory(props: { id: string; onClose: () => void }): ReactElement {
  return <HistoryDialog kind={PERSONAS} present={useDraft((state) => state.whole)} {...props} />;
}
