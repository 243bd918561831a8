import { omit } from "es-toolkit";
import type { ReactElement } from "react";
import { FIELD_LABELS } from "../../../shared/persona/body-fields.ts";
import type { PersonaBody, PronounSet } from "../../../shared/persona/persona.ts";
import {
  formatPronounSet,
  NO_PRONOUNS,
  PRONOUN_PRESETS,
  type PronounPreset,
  pronounFormsOf,
  pronounSetFrom,
  pronounSetOf,
  withPronounSet,
  withPronouns,
} from "../../../shared/persona/pronouns.ts";
import { Chips } from "../../ui/chips.tsx";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { editDraft, editField, useDraft } from "../draft-store.ts";
import { useField, useLens } from "../use-field.ts";
import styles from "./fields.module.css";
import { Group, InLens, TextField } from "./group.tsx";

const FORMS = [
  { form: "subjective", label: "Subject", example: "… waves" },
  { form: "objective", label: "Object", example: "ask …" },
  { form: "possessive", label: "Possessive", example: "… coat" },
] as const;
/** These follow from the three above, unless they are typed. */
const LATER_FORMS = [
  { form: "standalone", label: "Standing alone" },
  { form: "reflexive", label: "Reflexive" },
] as const;

function editBody(change: (body: PersonaBody) => PersonaBody, group?: string): void {
  editDraft((draft) => ({ ...draft, body: change(draft.body) }), group);
}

function applyPreset(preset: PronounPreset): void {
  editBody((body) => withPronounSet(withPronouns(body, preset.label), pronounSetFrom(preset)));
}

function Pronouns(): ReactElement {
  const path = "identity.pronouns";
  const value = useField(path) ?? "";
  return (
    <InLens path={path}>
      <Field label={FIELD_LABELS[path]}>
        <TextInput value={value} onChange={(text) => editBody((body) => withPronouns(body, text), path)} />
      </Field>
    </InLens>
  );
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
  const identity = { pronouns: useField("identity.pronouns"), pronounSet: useField("identity.pronounSet") };
  const body = { name: "", content: "", identity };
  const [set, forms] = [pronounSetOf(body), pronounFormsOf(body)];
  function edit(form: keyof PronounSet, text: string): void {
    const next = { ...NO_PRONOUNS, ...omit(set ?? NO_PRONOUNS, [form]), ...(text && { [form]: text }) };
    editBody((edited) => withPronounSet(edited, next), form);
  }
  const later = set ? LATER_FORMS.map((each) => ({ ...each, example: forms[each.form] })) : [];
  return (
    <fieldset className={styles.columns} aria-label={FIELD_LABELS["identity.pronounSet"]}>
      {[...FORMS, ...later].map(({ form, label, example }) => (
        <Field key={form} label={label}>
          <TextInput
            value={set?.[form] ?? ""}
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
        <Pronouns />
      </div>
      {(fields["identity.pronouns"] || fields["identity.pronounSet"]) && (
        <div>
          {!fields["identity.pronouns"] && (
            <p className={styles.caption} aria-hidden>
              {FIELD_LABELS["identity.pronouns"]}
            </p>
          )}
          <PronounPresets />
        </div>
      )}
      <InLens path="identity.pronounSet">
        <PronounForms />
      </InLens>
      <InLens path="traits">
        <Traits />
      </InLens>
    </Group>
  );
}
