import { ArrowRight } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { FIELD_LABELS, getField, isFilled } from "../../shared/persona/body-fields.ts";
import type { PersonaBody, PersonaDraft } from "../../shared/persona/persona.ts";
import { PROSE_FIELDS } from "../../shared/writing/prose-fields.ts";
import { mergeIntoText, splitIntoSections } from "../../shared/writing/split-sections.ts";
import { PromptText } from "../preview/prompt-text.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { editDraft, useDraft } from "./draft-store.ts";
import styles from "./restructure-dialog.module.css";

const WAYS = {
  split: {
    title: "Split into sections",
    description: "What belongs to no section stays in the text. You can undo this.",
    verb: "Split",
    change: splitIntoSections,
    nothingToDo:
      "The text has no parts that could be told apart. It needs labels such as “Appearance:”, Markdown headings, tags such as <personality>, or lists such as [Hair: red; Likes: tea].",
  },
  merge: {
    title: "Merge into the text",
    description: "Each section becomes a labelled paragraph of the text. You can undo this.",
    verb: "Merge",
    change: mergeIntoText,
    nothingToDo: "The sections are empty, so there is nothing to merge.",
  },
};

function Fields({ title, body }: { title: string; body: PersonaBody }): ReactElement {
  return (
    <section aria-label={title} className={styles.side}>
      <h3>{title}</h3>
      {PROSE_FIELDS.filter((path) => isFilled(getField(body, path))).map((path) => (
        <dl key={path} className={styles.field}>
          <dt>{FIELD_LABELS[path]}</dt>
          <dd>
            <PromptText text={getField(body, path) ?? ""} />
          </dd>
        </dl>
      ))}
    </section>
  );
}

function sameProse(one: PersonaDraft, other: PersonaDraft): boolean {
  return PROSE_FIELDS.every((path) => getField(one.body, path) === getField(other.body, path));
}

export default function RestructureDialog({
  way,
  onClose,
}: {
  way: keyof typeof WAYS;
  onClose: () => void;
}): ReactElement | null {
  const { title, description, verb, change, nothingToDo } = WAYS[way];
  const draft = useDraft((state) => state.draft);
  const result = useMemo(() => draft && change(draft), [draft, change]);
  if (!draft || !result) return null;
  if (sameProse(draft, result))
    return <Dialog title={title} description={nothingToDo} size="sm" onClose={onClose} />;

  function apply(): void {
    editDraft(change);
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={apply}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} size="lg" footer={footer} onClose={onClose}>
      <div className={styles.sides}>
        <Fields title="Now" body={draft.body} />
        <ArrowRight size={16} aria-hidden />
        <Fields title="After" body={result.body} />
      </div>
    </Dialog>
  );
}
