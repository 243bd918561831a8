import { type ReactElement, useEffect, useState } from "react";
import type { KeySource } from "../../shared/ipc/models.ts";
import { PROVIDERS, type ServerChoice, serverChoice } from "../../shared/llm/providers.ts";
import { invoke } from "../bridge.ts";
import { Field, TextInput } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./model-settings.module.css";
import { reloadSetup, useModelSetup } from "./models-store.ts";

interface KeyFieldProps {
  server: ServerChoice;
  value: string;
  onChange: (key: string) => void;
}

function hintFor(source: KeySource, { provider }: ServerChoice): string {
  const { keyVariables, keyOptional } = PROVIDERS[provider];
  switch (source.kind) {
    case "encrypted":
      return "A key is saved for this server, encrypted by the system's keyring.";
    case "memory":
      return `This system has no keyring, so the key is kept only until you quit. Set ${keyVariables[0]} to keep it for good.`;
    case "variable":
      return `Using the key in ${source.name}.`;
    case "none":
      return keyOptional ? "Local servers need none." : `Or set ${keyVariables[0]}.`;
  }
}

/** A key only ever goes in: the page is told where it is kept, and never what it is. */
export function KeyField({ server, value, onChange }: KeyFieldProps): ReactElement {
  const { provider, baseUrl } = server;
  const [source, setSource] = useState<KeySource>({ kind: "none" });
  const setup = useModelSetup();

  useEffect(() => {
    const { data } = serverChoice.safeParse({ provider, baseUrl });
    if (setup && data) void attempt(() => invoke("models.keySource", data).then(setSource));
    else setSource({ kind: "none" });
  }, [provider, baseUrl, setup]);

  const isKept = source.kind === "encrypted" || source.kind === "memory";
  const forget = (): Promise<void> => invoke("models.forgetKey", { provider, baseUrl }).then(reloadSetup);
  return (
    <Field
      label="API key"
      className={styles.wide}
      hint={hintFor(source, server)}
      aside={
        isKept && (
          <span className={styles.presets}>
            <button type="button" onClick={() => attempt(forget)}>
              Forget key
            </button>
          </span>
        )
      }
    >
      <TextInput
        type="password"
        autoComplete="off"
        placeholder={isKept ? "••••••••••••" : ""}
        value={value}
        onChange={onChange}
      />
    </Field>
  );
}
