import { type ReactElement, useState } from "react";
import { FIELD_LABELS, getField, setField } from "../../../shared/persona/body-fields.ts";
import { editThrough } from "../../../shared/persona/variants.ts";
import { PROSE_FIELDS } from "../../../shared/writing/prose-fields.ts";
import { editWhole } from "../../editor/draft-store.ts";
import { Field, Select } from "../../ui/inputs.tsx";
import { UnsentSectionNotice, useTextReview } from "../text-review.tsx";
import { type DestinationProps, PutForm } from "./put-form.tsx";

const FIELDS = [...PROSE_FIELDS, "brief", "identity.tagline"] as const;

export function IntoField({ text, draft, variant }: DestinationProps): ReactElement {
  const [path, setPath] = useState<(typeof FIELDS)[number]>("content");
  const { after, review } = useTextReview(getField(draft.body, path) ?? "", text, "append", {
    isOneLine: path === "identity.tagline",
  });

  function put(): string {
    editWhole((whole) =>
      editThrough(whole, variant, (plain) => ({ ...plain, body: setField(plain.body, path, after) })),
    );
    return FIELD_LABELS[path];
  }

  return (
    <PutForm put={put}>
      <Field label="Field" hint={variant && "It changes in this variant alone."}>
        <Select
          options={FIELDS.map((value) => ({ value, label: FIELD_LABELS[value] }))}
          value={path}
          onChange={setPath}
        />
      </Field>
      {path.startsWith("sections.") && <UnsentSectionNotice draft={draft} />}
      {review}
    </PutForm>
  );
}
