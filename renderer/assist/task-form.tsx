import type { KeyboardEvent, ReactElement } from "react";
import { countedText, defaultBudget } from "../../shared/assist/plan.ts";
import { type AssistRequest, INTERVIEW, missingInput, type TaskName } from "../../shared/assist/tasks.ts";
import { formatNumber } from "../../shared/library/wording.ts";
import { useDraft } from "../editor/draft-store.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { Button } from "../ui/button.tsx";
import { Field, Select, TextArea, TextInput } from "../ui/inputs.tsx";
import styles from "./assist.module.css";
import { startRun } from "./run-store.ts";
import { StepBody, StepHeading } from "./step-frame.tsx";
import { useSize } from "./use-size.ts";
import type { Asking } from "./ways-in.tsx";

interface Wording {
  label: string;
  example?: string;
  /** One click fills the box with one of these. */
  ideas?: string[];
}

const INSTRUCTIONS: Partial<Record<TaskName, Wording>> = {
  draft: { label: "The idea", example: "A retired smuggler who keeps bees and cannot lie" },
  rewrite: {
    label: "What should be different?",
    example: "Warmer, and less formal",
    ideas: ["Plainer words", "More vivid", "Show, don't tell", "Fix spelling and grammar"],
  },
  expand: { label: "What should it add? (optional)", example: "More about the years at sea" },
  shorten: { label: "What must stay? (optional)" },
  variant: {
    label: "The twist",
    example: "The same, in space",
    ideas: ["The same, in space", "Twenty years older", "In a modern city", "As the villain"],
  },
};

const UNITS = [
  { value: "tokens", label: "tokens" },
  { value: "characters", label: "characters" },
] as const;

interface InputsProps {
  request: AssistRequest;
  set(change: Asking): void;
}

function BudgetInputs({ request, set }: InputsProps): ReactElement {
  const draft = useSettledDraft();
  const { budget, unit = "tokens" } = request;
  const size = useSize(draft ? countedText(draft, request) : "", unit);
  const now = size === undefined ? "" : `It has ${formatNumber(size)} now. `;
  return (
    <Field label="Budget" hint={`${now}With no budget, about a third goes.`}>
      <div className={styles.pair}>
        <TextInput
          data-first
          inputMode="numeric"
          maxLength={7}
          placeholder={size ? String(defaultBudget(size)) : ""}
          value={budget ? String(budget) : ""}
          onChange={(typed) =>
            set({ budget: Number(typed.normalize("NFKC").replace(/\D/g, "")) || undefined })
          }
        />
        <Select
          id={undefined}
          aria-label="Unit"
          options={UNITS}
          value={unit}
          onChange={(next) => set({ unit: next })}
        />
      </div>
    </Field>
  );
}

function Interview({ request: { answers = [] }, set }: InputsProps): ReactElement[] {
  return INTERVIEW.map((question, index) => (
    <Field key={question} label={question}>
      <TextArea
        data-first
        rows={1}
        value={answers[index] ?? ""}
        onChange={(answer) =>
          set({ answers: INTERVIEW.map((_, at) => (at === index ? answer : (answers[at] ?? ""))) })
        }
      />
    </Field>
  ));
}

function Instruction({ request: { task, instruction = "" }, set }: InputsProps): ReactElement {
  const { label, example, ideas } = INSTRUCTIONS[task] ?? { label: "Anything to add? (optional)" };
  return (
    <>
      <Field label={label}>
        <TextArea
          data-first
          className={styles.instruction}
          placeholder={example}
          value={instruction}
          onChange={(text) => set({ instruction: text })}
        />
      </Field>
      {ideas && (
        <div className={styles.ideas}>
          {ideas.map((idea) => (
            <Button
              key={idea}
              size="sm"
              aria-pressed={idea === instruction}
              onClick={() => set({ instruction: idea })}
            >
              {idea}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

/** Enter asks, as in the chat. In the interview it goes on to the next question. */
function onEnter(event: KeyboardEvent<HTMLFormElement>): void {
  const { key, shiftKey, nativeEvent, target, currentTarget: form } = event;
  if (key !== "Enter" || shiftKey || nativeEvent.isComposing || !(target instanceof HTMLTextAreaElement))
    return;
  event.preventDefault();
  const boxes = [...form.querySelectorAll("textarea")];
  const next = boxes[boxes.indexOf(target) + 1];
  if (next) next.focus();
  else form.requestSubmit();
}

interface TaskFormProps {
  id: string;
  model: string;
  request: AssistRequest;
  onChange(asking: Asking): void;
}

export function TaskForm({ id, model, request, onChange }: TaskFormProps): ReactElement {
  const variant = useDraft((state) => state.variant);
  const { task, field, passage, language = "" } = request;
  const inputs: InputsProps = { request, set: (change) => onChange({ ...request, ...change }) };
  const isReady = !missingInput(request);
  const extra = { board: " and board", lore: " and lore", critique: " and lore" }[task as string] ?? "";
  const footer = (
    <>
      <Button variant="primary" type="submit" disabled={!isReady}>
        Ask the model
      </Button>
      <p className={styles.quiet}>
        Sends this persona's text{extra} to {model}. Nothing changes until you accept.
      </p>
    </>
  );
  return (
    <form
      className={styles.pane}
      data-long={task === "interview" || undefined}
      onKeyDown={onEnter}
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) void startRun(id, request, variant);
      }}
    >
      <StepHeading
        request={request}
        variant={variant}
        back={{ label: "All tasks", run: () => onChange({ field, passage }) }}
      />
      <StepBody footer={footer}>
        {passage && (
          <blockquote dir="auto" className={styles.passage}>
            {passage.text}
          </blockquote>
        )}
        {task === "shorten" && <BudgetInputs {...inputs} />}
        {task === "translate" && (
          <Field label="Language">
            <TextInput
              data-first
              placeholder="Spanish"
              value={language}
              onChange={(text) => inputs.set({ language: text })}
            />
          </Field>
        )}
        {task === "interview" ? <Interview {...inputs} /> : <Instruction {...inputs} />}
      </StepBody>
    </form>
  );
}
