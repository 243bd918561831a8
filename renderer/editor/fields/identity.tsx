import type { ReactElement } from "react";
import { FIELD_LABELS, isFilled, setField } from "../../../shared/persona/body-fields.ts";
import type { PronounSet } from "../../../shared/persona/persona.ts";
import {
  formatPronounSet,
  PRONOUN_PRESETS,
  type PronounPreset,
  pronounSetOf,
} from "../../../shared/persona/pronouns.ts";
import { Chips } from "../../ui/chips.tsx";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { editDraft, editField, useDraft } from "../draft-store.ts";
import { useField, useLens } from "../use-field.ts";
import styles from "./fields.module.css";
import { Group, InLens, TextField } from "./group.tsx";

const NO_PRONOUNS: PronounSet = { subjective: "", objective: "", possessive: "" };
const FORMS = [
  { form: "subjective", label: "Subject", example: "… waves" },
  { form: "objective", label: "Object", example: "ask …" },
  { form: "possessive", label: "Possessive", example: "… coat" },
] as const;

/** Sets both kinds of pronoun, so that they cannot disagree from one app to the next. */
function applyPreset({ label, subjective, objective, possessive }: PronounPreset): void {
  editDraft((draft) => {
    const body = setField(draft.body, "identity.pronouns", label);
    return { ...draft, body: setField(body, "identity.pronounSet", { subjective, objective, possessive }) };
  });
}

function PronounPresets(): ReactElement {
  const chosen = useDraft(({ draft }) =>
    formatPronounSet((draft && pronounSetOf(draft.body)) ?? NO_PRONOUNS),
  );
  return (
    <fieldset className={styles.wrap} aria-label="Pronoun presets">
      {PRONOUN_PRESETS.map((preset) => (
        <button
          key={preset.label}
          type="button"
          className={styles.pill}
          aria-pressed={chosen === formatPronounSet(preset)}
          onClick={() => applyPreset(preset)}
        >
          {preset.label}
        </button>
      ))}
    </fieldset>
  );
}

function PronounForms(): ReactElement {
  const set = useField("identity.pronounSet") ?? NO_PRONOUNS;
  function edit(form: keyof PronounSet, text: string): void {
    const next = { ...set, [form]: text };
    editField("identity.pronounSet", isFilled(next) ? next : undefined, form);
  }
  return (
    <fieldset className={styles.columns} aria-label={FIELD_LABELS["identity.pronounSet"]}>
      {FORMS.map(({ form, label, example }) => (
        <Field key={form} label={label}>
          <TextInput
            value={set[form]}
            placeholder={example}
            spellCheck={false}
            onChange={(text) => edit(form, text)}
          />
        </Field>
      ))}
    </fieldset>
  );
}

function Traits(): ReactElement {
  const traits = useField("traits") ?? [];
  return (
    <Field label={FIELD_LABELS.traits}>
      <Chips
        label={FIELD_LABELS.traits}
        values={traits}
        placeholder="Add a trait"
        onChange={(values) => editField("traits", values)}
      />
    </Field>
  );
}

export function Identity(): ReactElement {
  const { fields } = useLens();
  return (
    <Group
      title="Identity"
      paths={["identity.age", "identity.height", "identity.pronouns", "identity.pronounSet", "traits"]}
    >
      <div className={styles.columns}>
        <TextField path="identity.age" />
        <TextField path="identity.height" />
        <TextField path="identity.pronouns" />
      </div>
      {(fields["identity.pronouns"] || fields["identity.pronounSet"]) && <PronounPresets />}
      <InLens path="identity.pronounSet">
        <PronounForms />
      </InLens>
      <InLens path="traits">
        <Traits />
      </InLens>
    </Group>
  );
}
