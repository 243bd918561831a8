import {
  BookPlus,
  Images,
  Languages,
  Layers2,
  ListTree,
  type LucideIcon,
  MessageCircleQuestionMark,
  PenLine,
  Quote,
  ScanSearch,
  Scissors,
  Sparkles,
  UnfoldVertical,
  UserRound,
  VenetianMask,
} from "lucide-react";
import type { ReactElement } from "react";
import { fieldsOf, textAt, titleAt } from "../../shared/assist/fields.ts";
import { TASK_NAMES, TASKS, type Task, type TaskName } from "../../shared/assist/tasks.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { injectedText, isDetailPart } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { Field, Select } from "../ui/inputs.tsx";
import styles from "./assist.module.css";
import type { Asking } from "./ways-in.tsx";

const ICONS: Record<TaskName, LucideIcon> = {
  draft: Sparkles,
  interview: MessageCircleQuestionMark,
  board: Images,
  rewrite: PenLine,
  expand: UnfoldVertical,
  shorten: Scissors,
  "third-person": UserRound,
  "first-person": Quote,
  translate: Languages,
  sort: ListTree,
  "from-character": VenetianMask,
  variant: Layers2,
  lore: BookPlus,
  critique: ScanSearch,
};

/** What there is text for comes first; with no text, only drafting is left. */
const GROUPS: [Task["kind"], string][] = [
  ["edit", "Change it"],
  ["read", "Read it"],
  ["draft", "Write it afresh"],
];

const [WHOLE, PASSAGE] = ["whole", "passage"];

function suits(task: TaskName, draft: PersonaDraft, { field, passage }: Asking): boolean {
  const { kind, isWhole } = TASKS[task];
  if (kind === "draft") return !passage;
  if (task === "sort") return !field && isFilled(draft.body.content);
  return field
    ? !isWhole && isFilled(textAt(draft.body, field))
    : isFilled(injectedText(draft, isDetailPart));
}

export function TaskList({
  asking: asked,
  onChange,
}: {
  asking: Asking;
  onChange(asking: Asking): void;
}): ReactElement | null {
  const draft = useSettledDraft();
  if (!draft) return null;
  const fields = fieldsOf(draft.body);
  const asking = asked.field && fields.includes(asked.field) ? asked : {};
  const groups = GROUPS.map(([kind, title]) => ({
    title,
    tasks: TASK_NAMES.filter((task) => TASKS[task].kind === kind && suits(task, draft, asking)),
  })).filter(({ tasks }) => tasks.length);
  return (
    <div className={styles.body}>
      <Field label="Help with">
        <Select
          options={[
            ...(asking.passage ? [{ value: PASSAGE, label: "The selection" }] : []),
            { value: WHOLE, label: "The whole persona" },
            ...fields.map((value) => ({ value, label: titleAt(draft.body, value) })),
          ]}
          value={asking.passage ? PASSAGE : (asking.field ?? WHOLE)}
          onChange={(field) => onChange(field === WHOLE ? {} : { field })}
        />
      </Field>
      {asking.passage && (
        <blockquote dir="auto" className={styles.passage}>
          {asking.passage.text}
        </blockquote>
      )}
      {groups.map(({ title, tasks }) => (
        <section key={title} className={styles.tasks}>
          <h2>{title}</h2>
          {tasks.map((task) => {
            const Icon = ICONS[task];
            return (
              <button
                key={task}
                type="button"
                className={styles.task}
                data-first
                onClick={() => onChange({ field: asking.field, passage: asking.passage, task })}
              >
                <Icon size={16} aria-hidden />
                <span>
                  {TASKS[task].label} <span className={styles.quiet}>{TASKS[task].summary}</span>
                </span>
              </button>
            );
          })}
        </section>
      ))}
    </div>
  );
}
