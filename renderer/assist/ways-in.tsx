/** All of writing help that the editor loads. The rest comes with the pane. */
import { Sparkles } from "lucide-react";
import type { ReactElement } from "react";
import { create } from "zustand";
import type { AssistRequest } from "../../shared/assist/tasks.ts";
import { useDraft } from "../editor/draft-store.ts";
import { leaveField } from "../editor/field-focus.ts";
import { usePassage } from "../editor/prose/passage.ts";
import { showPane } from "../layout/layout-store.ts";
import buttons from "../ui/button.module.css";
import { classNames } from "../ui/class-names.ts";
import styles from "./ways-in.module.css";

/** A request as far as it is filled in. Without a task, the pane lists the tasks. */
export type Asking = Partial<AssistRequest>;

/** By persona. `opened` counts the times that the user came in, each of which takes the focus to the pane. */
export const useAsking = create<Record<string, { asking: Asking; opened?: number } | undefined>>(() => ({}));

/** Opens the pane, and sends nothing. */
export function askForHelp(asking: Asking): void {
  const { id } = useDraft.getState();
  if (!id) return;
  useAsking.setState((all) => ({ [id]: { asking, opened: (all[id]?.opened ?? 0) + 1 } }));
  showPane("write");
}

function selectionIn(field?: string): Asking | undefined {
  const { passage } = usePassage.getState();
  if (!passage || (field && passage.field !== field)) return undefined;
  const [before, text] = passage.parts();
  return text.trim() ? { field: passage.field, passage: { text, at: before.length } } : undefined;
}

/** For the selection, or else the text box that has the caret, or else the whole persona. */
export function askAboutCaret(): void {
  const box = document.activeElement?.closest(
    "[data-editor] [data-field]:has([contenteditable], [data-help])",
  );
  const field = box?.getAttribute("data-field") ?? undefined;
  askForHelp(selectionIn(field) ?? { field: field === "blocks" ? undefined : field });
  // The pane takes the focus once it has loaded, and keys pressed until then are not meant for the persona.
  leaveField();
}

/** The keyboard has the shortcut, so Tab goes straight from one text to the next. */
export function HelpButton({ field, title }: { field: string; title: string }): ReactElement {
  return (
    <button
      type="button"
      data-help
      tabIndex={-1}
      className={classNames(buttons.inline, styles.help)}
      aria-label={`Writing help for ${title}`}
      title="Writing help"
      onClick={() => askForHelp(selectionIn(field) ?? { field })}
    >
      <Sparkles size={14} aria-hidden />
    </button>
  );
}

/** Shows only while a passage is selected. */
export function PassageHelpButton(): ReactElement | null {
  if (!usePassage(({ passage }) => passage !== undefined)) return null;
  return (
    <button type="button" className={styles.passage} onClick={() => askForHelp(selectionIn() ?? {})}>
      Rewrite…
    </button>
  );
}
