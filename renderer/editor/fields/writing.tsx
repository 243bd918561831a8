import { Merge, Split } from "lucide-react";
import { type ReactElement, useState } from "react";
import { FIELD_LABELS, isFilled } from "../../../shared/persona/body-fields.ts";
import type { SectionName } from "../../../shared/persona/persona.ts";
import { isTextDisplaced } from "../../../shared/writing/hints.ts";
import { displayOrder } from "../../../shared/writing/prose-fields.ts";
import { runCommand } from "../../actions/commands.ts";
import { Button } from "../../ui/button.tsx";
import { Badge, Notice } from "../../ui/notice.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { editDraft, editField, useDraft } from "../draft-store.ts";
import { PerPersona } from "../per-persona.tsx";
import { ProseBox } from "../prose/prose-box.tsx";
import { useField, useLens } from "../use-field.ts";
import { Group } from "./group.tsx";
import { SectionOrderSwitch } from "./sending-switches.tsx";
import { SortableList } from "./sortable-list.tsx";

export function Text(): ReactElement {
  const hasText = useDraft(({ draft }) => isFilled(draft?.body.content));
  const lens = useLens();
  const isDisplaced = useDraft(({ draft }) => draft && isTextDisplaced(draft, lens));
  return (
    <ProseBox path="content">
      {isDisplaced && <Badge tone="warning">Not sent</Badge>}
      {hasText && (
        <Button size="sm" variant="ghost" icon={Split} onClick={() => runCommand("split-sections")}>
          Split into sections
        </Button>
      )}
    </ProseBox>
  );
}

/** Only for a persona that arrived this way; once shown, it stays so that it can be switched back. */
function TextModeSwitch(): ReactElement | null {
  const isContentOnly = useDraft(({ draft }) => draft?.textMode === "content-only");
  const [wasContentOnly, remember] = useState(isContentOnly);
  if (isContentOnly && !wasContentOnly) remember(true);
  if (!wasContentOnly) return null;
  return (
    <Notice>
      <Switch
        label="Send only the text"
        hint={
          isContentOnly
            ? "In the file that this persona came from, the text overrides the sections. They are kept, but not sent."
            : "The sections are now sent after the text."
        }
        checked={isContentOnly}
        onChange={(isOn) =>
          editDraft(({ textMode: _before, ...draft }) =>
            isOn ? { ...draft, textMode: "content-only" } : draft,
          )
        }
      />
    </Notice>
  );
}

function Section({ name }: { name: SectionName }): ReactElement {
  const lens = useLens();
  const path = `sections.${name}` as const;
  const isOverridden = useDraft(
    ({ draft }) => draft?.textMode === "content-only" && isFilled(draft.body.content),
  );
  return (
    <ProseBox path={path}>
      {isOverridden && <Badge tone="warning">Not sent</Badge>}
      {!isOverridden && lens.fields[path] === "folded" && (
        <Badge title={`${lens.label} has no box for this, so it follows the text as a labelled paragraph.`}>
          Folded into the text
        </Badge>
      )}
    </ProseBox>
  );
}

export function Sections(): ReactElement {
  const lens = useLens();
  const order = displayOrder(useField("sectionOrder"));
  const hasSections = useDraft(({ draft }) => isFilled(draft?.body.sections));
  const merge = hasSections && (
    <Button size="sm" variant="ghost" icon={Merge} onClick={() => runCommand("merge-sections")}>
      Merge into the text
    </Button>
  );
  return (
    <Group title="Sections" holds={["sectionOrder"]} marks="sectionOrder" action={merge}>
      <PerPersona>{() => <TextModeSwitch />}</PerPersona>
      <SortableList
        items={order}
        labelOf={(name) => FIELD_LABELS[`sections.${name}`]}
        fixed={!lens.fields.sectionOrder}
        onChange={(names) => editField("sectionOrder", names)}
      >
        {(name) => <Section name={name} />}
      </SortableList>
      <SectionOrderSwitch />
    </Group>
  );
}
