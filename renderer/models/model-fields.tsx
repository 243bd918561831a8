import type { ReactElement, ReactNode } from "react";
import {
  COMPATIBLE_SERVERS,
  DEFAULT_TIMEOUT_SECONDS,
  type ModelChoice,
  type ModelUse,
  PROVIDER_IDS,
  PROVIDERS,
  referenceLimitOf,
  takesImages,
} from "../../shared/llm/providers.ts";
import { Field, Select, TextInput } from "../ui/inputs.tsx";
import { ModelNameField } from "./model-name-field.tsx";
import styles from "./model-settings.module.css";

interface ModelFieldsProps {
  use: ModelUse;
  choice: ModelChoice;
  keyField: ReactNode;
  typedKey: string;
  onChange: (choice: ModelChoice) => void;
}

const IMAGE_INPUT = { guess: undefined, yes: true, no: false };

export function ModelFields({ use, choice, keyField, typedKey, onChange }: ModelFieldsProps): ReactElement {
  const provider = PROVIDERS[choice.provider];
  const providers = PROVIDER_IDS.filter((id) => use === "chat" || PROVIDERS[id].drawing);
  const change = (changes: Partial<ModelChoice>): void => onChange({ ...choice, ...changes });
  const guess = takesImages({ model: choice.model }) ? "images" : "text only";

  return (
    <>
      <Field label="Provider" className={styles.wide}>
        <Select
          value={choice.provider}
          options={providers.map((value) => ({ value, label: PROVIDERS[value].label }))}
          onChange={(id) => onChange({ provider: id, model: "" })}
        />
      </Field>
      <Field
        label="Server address"
        className={styles.wide}
        aside={
          !provider.baseUrl && (
            <span className={styles.presets}>
              {COMPATIBLE_SERVERS.map(({ label, baseUrl }) => (
                <button key={label} type="button" onClick={() => change({ baseUrl })}>
                  {label}
                </button>
              ))}
            </span>
          )
        }
      >
        <TextInput
          spellCheck={false}
          placeholder={provider.baseUrl ?? `Such as ${COMPATIBLE_SERVERS[0].baseUrl}`}
          value={choice.baseUrl ?? ""}
          onChange={(baseUrl) => change({ baseUrl: baseUrl.trim() || undefined })}
        />
      </Field>
      {keyField}
      <ModelNameField
        // A list is of one server.
        key={`${choice.provider} ${choice.baseUrl}`}
        use={use}
        choice={choice}
        typedKey={typedKey}
        onChange={(model) => change({ model, takesImages: undefined })}
      />
      {use === "chat" ? (
        <Field label="Image input" hint="The test finds this out.">
          <Select
            value={choice.takesImages === undefined ? "guess" : choice.takesImages ? "yes" : "no"}
            options={[
              { value: "guess", label: `Assumed: ${guess}` },
              { value: "yes", label: "Takes images" },
              { value: "no", label: "Text only" },
            ]}
            onChange={(value) => change({ takesImages: IMAGE_INPUT[value] })}
          />
        </Field>
      ) : (
        <NumberField
          label="Reference limit"
          hint="How many pictures this model takes."
          value={choice.referenceLimit}
          fallback={referenceLimitOf({ ...choice, referenceLimit: undefined })}
          onChange={(referenceLimit) => change({ referenceLimit })}
        />
      )}
      {use === "chat" && (
        <NumberField
          label="Context size"
          hint="Tokens for request and reply."
          value={choice.contextTokens}
          fallback="Ask the server"
          onChange={(contextTokens) => change({ contextTokens })}
        />
      )}
      <NumberField
        label="Time limit"
        hint="Seconds of silence allowed."
        value={choice.timeoutSeconds}
        fallback={DEFAULT_TIMEOUT_SECONDS[use]}
        onChange={(timeoutSeconds) => change({ timeoutSeconds })}
      />
    </>
  );
}

interface NumberFieldProps {
  label: string;
  hint: string;
  value: number | undefined;
  fallback: number | string;
  onChange: (value: number | undefined) => void;
}

function NumberField({ label, hint, value, fallback, onChange }: NumberFieldProps): ReactElement {
  return (
    <Field label={label} hint={hint}>
      <TextInput
        type="number"
        min={1}
        placeholder={String(fallback)}
        value={String(value ?? "")}
        onChange={(typed) => onChange(typed ? Number(typed) : undefined)}
      />
    </Field>
  );
}
