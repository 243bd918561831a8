import { type ReactElement, useState } from "react";
import { withBlockAdded, withBlockChanged } from "../../../shared/persona/blocks.ts";
import type { Block, PersonaBody } from "../../../shared/persona/persona.ts";
import { editThrough } from "../../../shared/persona/variants.ts";
import { blockIn, labelOf } from "../../editor/blocks/block-actions.ts";
import { editWhole, useDraft } from "../../editor/draft-store.ts";
import { Field, Select, TextInput } from "../../ui/inputs.tsx";
import { useTextReview } from "../text-review.tsx";
import { type DestinationProps, PutForm } from "./put-form.tsx";

function reachOf(block: Block | undefined, variant: string | undefined, hasVariants: boolean): string {
  if (!block) return variant ? "It is switched on in this variant alone." : "";
  return [
    block.shared && "It is shared, so the other personas that have it change too.",
    hasVariants && "Its text is the same in every variant.",
    !block.enabled && "It stays switched off.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function IntoBlock({ text, draft, variant }: DestinationProps): ReactElement {
  const [chosen, setChosen] = useState("");
  const [label, setLabel] = useState("");
  const hasVariants = useDraft(({ whole }) => Boolean(whole?.variants));
  const block = blockIn(draft.body, chosen);
  const { after, review } = useTextReview(block?.text ?? "", text, "append");

  function put(): string {
    const changed = (body: PersonaBody): PersonaBody =>
      block
        ? withBlockChanged(body, block.id, { text: after })
        : withBlockAdded(body, { id: crypto.randomUUID(), label: label.trim(), text: after, enabled: true });
    editWhole((whole) => editThrough(whole, variant, (plain) => ({ ...plain, body: changed(plain.body) })));
    return `“${labelOf(block ?? { label })}”`;
  }

  const options = (draft.body.blocks ?? []).map((each) => ({ value: each.id, label: labelOf(each) }));
  return (
    <PutForm put={put}>
      <Field label="Block" hint={reachOf(block, variant, hasVariants)}>
        <Select
          options={[{ value: "", label: "A new block" }, ...options]}
          value={block?.id ?? ""}
          onChange={setChosen}
        />
      </Field>
      {!block && (
        <Field label="Label">
          <TextInput value={label} onChange={setLabel} />
        </Field>
      )}
      {review}
    </PutForm>
  );
}
