import { Copy, Sparkles } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import { pasteText } from "../../shared/lenses/paste-text.ts";
import type { Site } from "../../shared/lenses/site.ts";
import { countOf } from "../../shared/library/wording.ts";
import { useCommand } from "../actions/commands.ts";
import { askForHelp } from "../assist/ways-in.tsx";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { PromptText } from "../preview/prompt-text.tsx";
import { countTokens, TOKENIZER } from "../tokens/token-count.tsx";
import { Button } from "../ui/button.tsx";
import { formatMoment } from "../ui/format-moment.ts";
import { SizeMeter } from "../ui/meter.tsx";
import { Badge } from "../ui/notice.tsx";
import { attempt, toast } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import { WordDiff } from "../ui/word-diff.tsx";
import styles from "./paste.module.css";

function Budget({
  text,
  site: { budget, unit, layout, macros },
}: {
  text: string;
  site: Site;
}): ReactElement {
  const { value: tokens = 0 } = useAnswer(useCallback(() => countTokens(text), [text]));
  const used = unit === "tokens" ? tokens : text.length;
  const over = budget ? used - budget : 0;
  return (
    <div className={styles.budget} data-over={over > 0 || undefined}>
      {budget && <SizeMeter used={used} limit={budget} unit={unit} />}
      <p
        className={styles.note}
        title={`Tokens are counted with ${TOKENIZER}. Other models count a little differently.`}
      >
        {countOf(text.length, "character")} · {countOf(tokens, "token")}
      </p>
      {over > 0 && (
        <Button
          size="sm"
          icon={Sparkles}
          onClick={() => askForHelp({ task: "shorten", budget, unit, paste: { layout, macros } })}
        >
          Shorten with a model
        </Button>
      )}
    </div>
  );
}

/** The text for one site, against its budget and against what was last copied. */
export function PasteCopy({ id, site }: { id: string; site: Site }): ReactElement {
  const draft = useSettledDraft();
  const variant = useDraft((state) => state.variant);
  const stored = useDraft((state) => state.stored);
  const [showsChanges, setShowsChanges] = useState(false);
  const [copiesMade, setCopiesMade] = useState(0);
  const { value: copies } = useAnswer(
    // biome-ignore lint/correctness/useExhaustiveDependencies: a copy, here or from the command line, changes the answer
    useCallback(() => invoke("paste.copies", { id }), [id, stored, copiesMade]),
  );
  const text = draft ? pasteText(draft, site) : "";
  const last = copies?.find((copy) => copy.site === site.id && copy.variant === variant);
  const isBehind = last !== undefined && last.text !== text;

  async function copy(): Promise<void> {
    await invoke("paste.copy", { id, site: site.id, variant });
    setCopiesMade((count) => count + 1);
    toast(`Copied. Paste it into ${site.name}.`);
  }
  useCommand("copy-text", copy);

  return (
    <>
      <Budget text={text} site={site} />
      <div className={styles.row}>
        <Button variant="primary" icon={Copy} disabled={!text} onClick={() => attempt(copy)}>
          Copy
        </Button>
        <p className={styles.state} role="status" aria-label="Last copy">
          {last && (
            <Badge tone={isBehind ? "warning" : "success"}>{isBehind ? "Behind" : "Up to date"}</Badge>
          )}{" "}
          {last ? `Copied ${formatMoment(last.copiedAt)}` : copies && "Not copied yet"}
        </p>
      </div>
      {isBehind && (
        <Button size="sm" onClick={() => setShowsChanges(!showsChanges)}>
          {showsChanges ? "Hide the changes" : "Show what changed since"}
        </Button>
      )}
      <div className={styles.text}>
        {isBehind && showsChanges ? (
          <WordDiff before={last.text} after={text} />
        ) : (
          <PromptText text={text || "No text yet."} />
        )}
      </div>
    </>
  );
}
