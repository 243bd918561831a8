import { type ReactElement, useId, useState } from "react";
import { type ModelChoice, type ModelUse, parseChoice } from "../../shared/llm/providers.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { invoke } from "../bridge.ts";
import { Field, Select, TextInput } from "../ui/inputs.tsx";
import styles from "./model-settings.module.css";

interface ModelNameFieldProps {
  use: ModelUse;
  choice: ModelChoice;
  typedKey: string;
  onChange: (model: string) => void;
}

interface Listing {
  isAsking?: boolean;
  models?: string[];
  error?: string;
}

function hintFor({ isAsking, models }: Listing, model: string): string | undefined {
  if (isAsking) return "Asking the server…";
  if (!models) return undefined;
  if (models.length === 0) return "The server lists no model for this job.";
  return model && !models.includes(model) ? "The server does not list this name." : undefined;
}

/** Any name can be typed. The server is asked for its own only when the user says so. */
export function ModelNameField({ use, choice, typedKey, onChange }: ModelNameFieldProps): ReactElement {
  const [listing, setListing] = useState<Listing>({});
  const listId = useId();
  const { models = [] } = listing;

  async function list(): Promise<void> {
    setListing({ isAsking: true });
    try {
      const server = parseChoice({ provider: choice.provider, baseUrl: choice.baseUrl, model: "any" });
      setListing({ models: await invoke("models.list", { use, server, key: typedKey }) });
    } catch (error) {
      setListing({ error: messageOf(error) });
    }
  }

  return (
    <div className={styles.model} aria-live="polite">
      <Field
        label="Model"
        hint={hintFor(listing, choice.model.trim())}
        error={listing.error}
        aside={
          <span className={styles.presets}>
            <button type="button" onClick={list}>
              List models
            </button>
          </span>
        }
      >
        <TextInput
          list={listId}
          spellCheck={false}
          placeholder="As the server names it"
          value={choice.model}
          onChange={onChange}
        />
        <datalist id={listId}>
          {models.map((model) => (
            <option key={model} value={model} />
          ))}
        </datalist>
      </Field>
      {models.length > 0 && (
        <Field label="On this server">
          <Select
            value={models.includes(choice.model) ? choice.model : ""}
            options={[
              {
                value: "",
                label: models.length === 1 ? "Choose its one model" : `Choose one of ${models.length}`,
              },
              ...models.map((model) => ({ value: model, label: model })),
            ]}
            onChange={(model) => model && onChange(model)}
          />
        </Field>
      )}
    </div>
  );
}
