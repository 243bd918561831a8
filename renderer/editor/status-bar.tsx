import { Lightbulb, X } from "lucide-react";
import type { ReactElement } from "react";
import { loreText } from "../../shared/lorebook/placed-lore.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import type { Hint } from "../../shared/writing/hint.ts";
import { hintsFor } from "../../shared/writing/hints.ts";
import { runCommand } from "../actions/commands.ts";
import { askForHelp, PassageHelpButton } from "../assist/ways-in.tsx";
import { MovePassageButton } from "../lorebooks/persona/move-to-lore.tsx";
import { useLore } from "../preview/use-lore.ts";
import { TOKENIZER, TokenCount } from "../tokens/token-count.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { editDraft, useDraft } from "./draft-store.ts";
import { usePersonaState } from "./per-persona.tsx";
import { showChange } from "./show-change.ts";
import styles from "./status-bar.module.css";
import { useLens, useSettledDraft } from "./use-field.ts";

const MAX_SHOWN = 2;

/** The hint goes with its cause, so the caret moves to the text that was mended. */
function applyFix(fix: (draft: PersonaDraft) => PersonaDraft): void {
  const before = useDraft.getState().draft;
  editDraft(fix);
  const after = useDraft.getState().draft;
  if (before && after) showChange(before, after)?.querySelector<HTMLElement>(":read-write")?.focus();
}

function HintRow({
  hint: { id, message, fix },
  onDismiss,
}: {
  hint: Hint;
  onDismiss: () => void;
}): ReactElement {
  return (
    <li className={styles.hint}>
      <Lightbulb size={15} aria-hidden />
      <p>{message}</p>
      {fix && (
        <Button size="sm" onClick={() => applyFix(fix.apply)}>
          {fix.label}
        </Button>
      )}
      {id === "empty" && (
        <>
          <Button size="sm" onClick={() => runCommand("new-from-template")}>
            Use a template
          </Button>
          <Button size="sm" title="Draft with a model" onClick={() => askForHelp({ task: "draft" })}>
            Draft…
          </Button>
        </>
      )}
      <IconButton icon={X} size="sm" label="Dismiss this hint" onClick={onDismiss} />
    </li>
  );
}

/** Under the page rather than in it, so that a hint never moves the line being typed. */
export function StatusBar(): ReactElement | null {
  const draft = useSettledDraft();
  const lens = useLens();
  const [dismissed, setDismissed] = usePersonaState<string[]>([]);
  const lore = loreText(useLore(lens.id).value, "raw");
  if (!draft) return null;
  const hints = hintsFor(draft, lens).filter(({ id }) => !dismissed.includes(id));
  const text = [injectedText(draft), lore].filter(Boolean).join("\n");
  return (
    <div className={styles.bar}>
      <ul aria-label="Hints" aria-live="polite">
        {hints.slice(0, MAX_SHOWN).map((hint) => (
          <HintRow key={hint.id} hint={hint} onDismiss={() => setDismissed([...dismissed, hint.id])} />
        ))}
      </ul>
      <div className={styles.totals}>
        <span>{hints.length > MAX_SHOWN && `and ${hints.length - MAX_SHOWN} more`}</span>
        <PassageHelpButton />
        <MovePassageButton />
        {text ? (
          <TokenCount text={text} suffix={`in all${lore && ", with lore"} · ${TOKENIZER}`} />
        ) : (
          "No text yet"
        )}
      </div>
    </div>
  );
}
