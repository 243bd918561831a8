import { isEqual } from "es-toolkit";
import { ArrowRight } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { blockTitle } from "../../shared/persona/blocks.ts";
import { FIELD_LABELS, getField, isFilled } from "../../shared/persona/body-fields.ts";
import type { PersonaBody } from "../../shared/persona/persona.ts";
import { PROSE_FIELDS } from "../../shared/writing/prose-fields.ts";
import { mergeIntoText, splitIntoSections } from "../../shared/writing/split-sections.ts";
import { PromptText } from "../preview/prompt-text.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { editDraft, useDraft } from "./draft-store.ts";
import styles from "./restructure-dialog.module.css";

const WAYS = {
  split: {
    title: "Split into sections",
    description: "Other labels become blocks, and the rest stays in the text. You can undo this.",
    verb: "Split",
    change: splitIntoSections,
    nothingToDo:
      "The text has no parts that could be told apart. It needs labels such as “Appearance:”, headings, tags such as <personality>, JSON, or lists such as [Hair: red; Likes: tea].",
  },
  merge: {
    title: "Merge into the text",
    description: "Each section becomes a labelled paragraph of the text. You can undo this.",
    verb: "Merge",
    change: mergeIntoText,
    nothingToDo: "The sections are empty, so there is nothing to merge.",
  },
};

const SHOWN = ["identity.age", "identity.height", "identity.pronouns", ...PROSE_FIELDS] as const;

/** The blocks that both sides have are left out. */
function Fields({
  title,
  body,
  other,
}: {
  title: string;
  body: PersonaBody;
  other: PersonaBody;
}): ReactElement {
  const blocks = (body.blocks ?? []).filter(({ id }) => !other.blocks?.some((block) => block.id === id));
  const fields = [
    ...SHOWN.map((path) => ({ key: path, label: FIELD_LABELS[path], text: getField(body, path) ?? "" })),
    ...blocks.map((block) => ({ key: block.id, label: blockTitle(block), text: block.text })),
  ];
  return (
    <section aria-label={title} className={styles.side}>
      <h3>{title}</h3>
      {fields
        .filter(({ text }) => isFilled(text))
        .map(({ key, label, text }) => (
          <dl key={key} className={styles.field}>
            <dt>{label}</dt>
            <dd>
              <PromptText text={text} />
            </dd>
          </dl>
        ))}
    </section>
  );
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
  if (isEqual(draft.body, result.body))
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
      {result.sendsDetails && !draft.sendsDetails && (
        <Notice className={styles.notice}>
          Age, height, pronouns and traits will go into the text of an app that has no field for them, so the
          model still gets them.
        </Notice>
      )}
      <div className={styles.sides}>
        <Fields title="Now" body={draft.body} other={result.body} />
        <ArrowRight size={16} aria-hidden />
        <Fields title="After" body={result.body} other={draft.body} />
      </div>
    </Dialog>
  );
}
