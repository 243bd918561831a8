import type { ReactElement } from "react";
import { FIELD_LABELS } from "../../../shared/persona/body-fields.ts";
import type { PersonaBody } from "../../../shared/persona/persona.ts";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { type Choice, Segmented } from "../../ui/tabs.tsx";
import { editField } from "../draft-store.ts";
import { useField } from "../use-field.ts";
import styles from "./fields.module.css";
import { Group, InLens, TextField } from "./group.tsx";

const RATING_OPTIONS: Choice<NonNullable<PersonaBody["rating"]> | "unrated">[] = [
  { value: "unrated", label: "Not rated" },
  { value: "all-ages", label: "All ages" },
  { value: "mature", label: "Mature" },
  { value: "explicit", label: "Explicit" },
];

function Rating(): ReactElement {
  const rating = useField("rating") ?? "unrated";
  return (
    <InLens path="rating">
      <p className={styles.caption} aria-hidden>
        {FIELD_LABELS.rating}
      </p>
      <Segmented
        label={FIELD_LABELS.rating}
        options={RATING_OPTIONS}
        value={rating}
        onChange={(value) => editField("rating", value === "unrated" ? undefined : value)}
      />
    </InLens>
  );
}

function DateCreated(): ReactElement {
  const path = "attribution.createdAt";
  const stored = useField(path) ?? "";
  const day = /^\d{4}-\d\d-\d\d/.exec(stored)?.[0] ?? "";
  return (
    <InLens path={path}>
      <Field label={FIELD_LABELS[path]} hint={stored && !day ? `Kept as “${stored}”` : undefined}>
        <TextInput
          type="date"
          max="9999-12-31"
          value={day}
          onChange={(text) => editField(path, text && `${text}T00:00:00.000Z`, path)}
        />
      </Field>
    </InLens>
  );
}

export function Credits(): ReactElement {
  return (
    <Group
      title="Credits and rating"
      paths={[
        "attribution.creator",
        "attribution.version",
        "attribution.createdAt",
        "attribution.source",
        "rating",
      ]}
    >
      <div className={styles.columns}>
        <TextField path="attribution.creator" />
        <TextField path="attribution.version" />
      </div>
      <div className={styles.columns}>
        <DateCreated />
        <TextField path="attribution.source" />
      </div>
      <Rating />
    </Group>
  );
}
