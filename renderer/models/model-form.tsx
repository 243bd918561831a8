import { PlugZap } from "lucide-react";
import { type ReactElement, useId, useState } from "react";
import type { ImageCheck, ModelTest } from "../../shared/ipc/models.ts";
import { formatNumber } from "../../shared/library/wording.ts";
import { type ModelChoice, type ModelUse, parseChoice } from "../../shared/llm/providers.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Notice, type Tone } from "../ui/notice.tsx";
import { KeyField } from "./key-field.tsx";
import { ModelFields } from "./model-fields.tsx";
import styles from "./model-settings.module.css";
import { reloadSetup, type UnsavedModel, useUnsavedModels } from "./models-store.ts";

interface Result {
  tone: Tone;
  text: string;
}

const BLANK: ModelChoice = { provider: "openai", model: "" };

const HEADINGS: Record<ModelUse, [title: string, purpose: string]> = {
  chat: ["Chat model", "Helps to write, tries personas out, and describes image boards."],
  drawing: ["Image model", "Draws a persona from its appearance references."],
};

const CHECKS: Record<ImageCheck, Result> = {
  sees: { tone: "success", text: "Connected. This model takes images." },
  refuses: {
    tone: "success",
    text: "Connected. This model takes text only, so it gets a board's description.",
  },
  unsure: {
    tone: "warning",
    text: "Connected, but the model did not name the colour of a test picture. If it cannot see, set Image input to Text only.",
  },
};

function resultOf({ images, contextTokens }: ModelTest): Result {
  const context = contextTokens
    ? `Its context holds ${formatNumber(contextTokens)} tokens.`
    : "The server does not give its context size, so chats are sent whole unless you set one.";
  return { ...CHECKS[images], text: `${CHECKS[images].text} ${context}` };
}

interface ModelFormProps {
  use: ModelUse;
  saved?: ModelChoice;
  fromEnvironment?: boolean;
  overriding?: string[];
}

export function ModelForm({ use, saved, fromEnvironment, overriding = [] }: ModelFormProps): ReactElement {
  const unsaved = useUnsavedModels((forms) => forms[use]);
  const { choice, key } = unsaved ?? { choice: saved ?? BLANK, key: "" };
  const [result, setResult] = useState<Result>();
  const [isTesting, setTesting] = useState(false);
  const headingId = useId();
  const [title, purpose] = HEADINGS[use];

  function edit(typed: UnsavedModel | undefined): void {
    useUnsavedModels.setState({ [use]: typed });
    setResult(undefined);
  }

  async function store(next: ModelChoice | undefined): Promise<void> {
    await invoke("models.choose", { use, choice: next && parseChoice(next), key });
    await reloadSetup();
    // What was typed while it was being saved stays.
    if (useUnsavedModels.getState()[use] === unsaved) edit(undefined);
  }

  async function report(action: () => Promise<Result>): Promise<void> {
    setResult(undefined);
    setResult(await action().catch((error): Result => ({ tone: "danger", text: messageOf(error) })));
  }

  const save = (next: ModelChoice | undefined): Promise<void> =>
    report(() => store(next).then(() => ({ tone: "success", text: next ? "Saved." : "Turned off." })));

  async function test(): Promise<void> {
    setTesting(true);
    await report(async () => {
      if (!fromEnvironment) await store(choice);
      const check = await invoke("models.test", undefined);
      if (!fromEnvironment && check.images !== "unsure")
        await store({ ...choice, takesImages: check.images === "sees" });
      return resultOf(check);
    });
    setTesting(false);
  }

  return (
    <form
      className={styles.form}
      aria-labelledby={headingId}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        void save(choice);
      }}
    >
      <div>
        <h3 id={headingId}>{title}</h3>
        <p className={styles.muted}>{purpose}</p>
      </div>
      {fromEnvironment && <Notice>Set by PERSONA_STUDIO_ variables, which outrank these settings.</Notice>}
      {!fromEnvironment && overriding.length > 0 && (
        <Notice>What you save here is outranked by {overriding.join(" and ")}.</Notice>
      )}
      <fieldset className={styles.fields} disabled={fromEnvironment || isTesting}>
        <ModelFields
          use={use}
          choice={choice}
          typedKey={key}
          onChange={(next) => edit({ choice: next, key: next.provider === choice.provider ? key : "" })}
          keyField={
            <KeyField server={choice} value={key} onChange={(typed) => edit({ choice, key: typed })} />
          }
        />
      </fieldset>
      <div className={styles.actions}>
        {!fromEnvironment && (
          <Button type="submit" disabled={isTesting}>
            Save
          </Button>
        )}
        {use === "chat" && (
          <Button icon={PlugZap} busy={isTesting} onClick={test}>
            {fromEnvironment ? "Test" : "Save and test"}
          </Button>
        )}
        {saved && !fromEnvironment && (
          <Button variant="ghost" disabled={isTesting} onClick={() => save(undefined)}>
            Turn off
          </Button>
        )}
        {unsaved && (
          <span className={styles.unsaved}>
            Not saved yet
            <Button variant="ghost" disabled={isTesting} onClick={() => edit(undefined)}>
              Discard
            </Button>
          </span>
        )}
      </div>
      <div role="status" className={styles.result}>
        {result && (
          <div ref={reveal}>
            <Notice tone={result.tone}>{result.text}</Notice>
          </div>
        )}
      </div>
    </form>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
