import { type FormEvent, type ReactElement, useId, useState } from "react";
import { SITE_DEFAULTS } from "../../shared/lenses/paste-text.ts";
import type { Site } from "../../shared/lenses/site.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Field, Select, TextInput } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import styles from "./paste.module.css";
import { deleteSite, saveSite } from "./sites-store.ts";

const UNITS = [
  { value: "characters", label: "Characters" },
  { value: "tokens", label: "Tokens" },
] as const;

/** Changes `site`, or adds one. */
export function SiteDialog({ site, onClose }: { site?: Site; onClose: () => void }): ReactElement {
  const [edited, setEdited] = useState<Site>(
    () => site ?? { id: crypto.randomUUID(), name: "", ...SITE_DEFAULTS },
  );
  const [typed, setTyped] = useState(String(site?.budget ?? ""));
  const [error, setError] = useState<string>();
  const formId = useId();
  const digits = typed.replace(/[\s,.](?=\d{3}\b)/g, "").trim();
  const isBudget = /^([1-9]\d{0,8})?$/.test(digits);

  function submit(event: FormEvent): void {
    event.preventDefault();
    saveSite({ ...edited, budget: Number(digits) || undefined }).then(onClose, (failure) =>
      setError(messageOf(failure)),
    );
  }

  const footer = (
    <>
      {site && (
        <Button
          variant="ghost"
          className={styles.apart}
          onClick={() => attempt(() => deleteSite(site).then(onClose))}
        >
          Delete
        </Button>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={!edited.name.trim() || !isBudget}>
        {site ? "Save" : "Add"}
      </Button>
    </>
  );
  return (
    <Dialog
      size="sm"
      title={site ? "Change the site" : "Add a site"}
      description="Sites change their limits, so take the number from the site's own box."
      footer={footer}
      onClose={onClose}
    >
      <form id={formId} className={styles.form} onSubmit={submit}>
        <Field label="Name" error={error} className={styles.wide}>
          <TextInput
            autoFocus
            maxLength={80}
            placeholder="JanitorAI, Character.AI, Chub…"
            value={edited.name}
            onChange={(name) => setEdited({ ...edited, name })}
          />
        </Field>
        <Field label="Budget" error={isBudget ? undefined : "Give a whole number above 0."}>
          <TextInput inputMode="numeric" placeholder="No limit" value={typed} onChange={setTyped} />
        </Field>
        <Field label="Counted in">
          <Select options={UNITS} value={edited.unit} onChange={(unit) => setEdited({ ...edited, unit })} />
        </Field>
      </form>
    </Dialog>
  );
}
