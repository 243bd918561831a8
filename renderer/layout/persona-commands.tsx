import type { ReactElement } from "react";
import { useCommand } from "../actions/commands.ts";
import { unlessInDialog } from "../actions/unless-in-dialog.ts";
import { askAboutCaret } from "../assist/ways-in.tsx";
import { saveAll } from "../documents/unsaved.ts";
import { PerPersona, usePersonaState } from "../editor/per-persona.tsx";
import { pickPortrait } from "../editor/portrait/portrait-actions.ts";
import { dialogOnDemand } from "../ui/on-demand.tsx";
import { togglePane } from "./layout-store.ts";

const RestructureDialog = dialogOnDemand(() => import("../editor/restructure-dialog.tsx"));
const TemplateNameDialog = dialogOnDemand(() => import("../editor/template-name-dialog.tsx"));
const CompareDialog = dialogOnDemand(() => import("../preview/compare-dialog.tsx"));

/** The commands that need an open persona, and the dialogs that they open. */
export function PersonaCommands(): ReactElement {
  const [dialog, setDialog] = usePersonaState<"split" | "merge" | "compare" | "template" | undefined>(
    undefined,
  );
  const close = (): void => setDialog(undefined);
  useCommand("split-sections", () => setDialog("split"));
  useCommand("merge-sections", () => setDialog("merge"));
  useCommand("compare", () => setDialog("compare"));
  useCommand("save-template", () => setDialog("template"));
  useCommand("writing-help", unlessInDialog(askAboutCaret));
  useCommand("save", saveAll);
  useCommand("choose-portrait", pickPortrait);
  useCommand("toggle-pane", togglePane);
  return (
    <>
      {dialog === "template" && <TemplateNameDialog onClose={close} />}
      {dialog === "compare" && <PerPersona>{(id) => <CompareDialog id={id} onClose={close} />}</PerPersona>}
      {(dialog === "split" || dialog === "merge") && <RestructureDialog way={dialog} onClose={close} />}
    </>
  );
}
