import type { ReactElement } from "react";
import { FIELD_LABELS, FIELD_PATHS, getField, isFilled } from "../../../shared/persona/body-fields.ts";
import { setLens } from "../../shelf/shelf-store.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useLens, useSettledDraft } from "../use-field.ts";

export function HiddenFields(): ReactElement | null {
  const lens = useLens();
  const draft = useSettledDraft();
  const hidden = FIELD_PATHS.filter(
    // Lorebooks have a tab of their own, under every lens.
    (path) => draft && path !== "knowledgeRefs" && !lens.fields[path] && isFilled(getField(draft.body, path)),
  );
  if (!hidden.length) return null;
  return (
    <Notice
      title={`Hidden while you write for ${lens.label}`}
      action={
        <Button size="sm" onClick={() => setLens("full")}>
          Show all fields
        </Button>
      }
    >
      {hidden.map((path) => FIELD_LABELS[path]).join(", ")}. Nothing is deleted.
    </Notice>
  );
}
