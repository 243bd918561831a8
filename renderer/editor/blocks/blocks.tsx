import { Ellipsis, Layers2, PenLine, Plus, Ungroup } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { useShallow } from "zustand/shallow";
import { type Run, runsOf, withGroupRenamed, withOrder } from "../../../shared/persona/block-runs.ts";
import { withOneOf } from "../../../shared/persona/blocks.ts";
import { isSameName } from "../../../shared/persona/named.ts";
import { runCommand } from "../../actions/commands.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { useDraft } from "../draft-store.ts";
import { Group } from "../fields/group.tsx";
import { SortableList } from "../fields/sortable-list.tsx";
import { NamePrompt } from "../name-prompt.tsx";
import { PerPersona } from "../per-persona.tsx";
import { useSettled } from "../use-field.ts";
import { addBlock, editBody, labelOf } from "./block-actions.ts";
import { BlockCard } from "./block-card.tsx";
import styles from "./blocks.module.css";
import { AddSharedBlock } from "./shared-blocks.tsx";

const reorder = (ids: string[]): void => editBody((body) => withOrder(body, ids));

function groupProblem(name: string, own: string): string | undefined {
  const twin = useDraft
    .getState()
    .draft?.body.blocks?.find(({ group }) => group && group !== own && isSameName(group, name));
  return twin && `There is a group “${twin.group}” already.`;
}

function BlockGroup({
  group,
  ids,
  nameOf,
}: {
  group: string;
  ids: string[];
  nameOf: (id: string) => string;
}): ReactElement {
  const isOneOf = useDraft(({ draft }) => draft?.body.oneOfGroups?.includes(group) ?? false);
  const [isRenaming, setRenaming] = useState(false);
  const rename = (name: string | undefined): void => editBody((body) => withGroupRenamed(body, group, name));
  const actions: MenuEntry[] = [
    { label: "Rename…", icon: PenLine, onSelect: () => setRenaming(true) },
    { label: "Ungroup", icon: Ungroup, onSelect: () => rename(undefined) },
  ];
  return (
    <fieldset className={styles.group} aria-label={group}>
      <div className={styles.groupHeading}>
        <h3 dir="auto">{group}</h3>
        <span title="Switching one block on switches the others off">
          <Switch
            label="One of"
            checked={isOneOf}
            onChange={(isOn) => editBody((body) => withOneOf(body, group, isOn))}
          />
        </span>
        <IconButton
          icon={Plus}
          size="sm"
          label={`Add a block to ${group}`}
          onClick={() => addBlock({ group })}
        />
        <Menu
          align="end"
          items={actions}
          trigger={<IconButton icon={Ellipsis} size="sm" label={`Actions for the group ${group}`} />}
        />
      </div>
      <SortableList items={ids} labelOf={nameOf} fixed={ids.length < 2} onChange={reorder}>
        {(id) => <BlockCard id={id} />}
      </SortableList>
      {isRenaming && (
        <NamePrompt
          title="Rename the group"
          action="Rename"
          initial={group}
          problemWith={(name) => groupProblem(name, group)}
          onSubmit={rename}
          onClose={() => setRenaming(false)}
        />
      )}
    </fieldset>
  );
}

/** Renders again when blocks come, go or move, and at a pause after a label is typed. */
function BlockList(): ReactElement {
  const layout = useDraft(({ draft }) => JSON.stringify(runsOf(draft?.body.blocks)));
  const runs = useMemo(() => new Map((JSON.parse(layout) as Run[]).map((run) => [run.key, run])), [layout]);
  const labels = useSettled(
    useShallow(({ draft }) => new Map(draft?.body.blocks?.map(({ id, label }) => [id, label]))),
  );
  const nameOf = (id = ""): string => labelOf({ label: labels.get(id) ?? "" });
  const idsOf = (key: string): string[] => runs.get(key)?.ids ?? [];
  return (
    <SortableList
      items={[...runs.keys()]}
      labelOf={(key) => runs.get(key)?.group ?? nameOf(idsOf(key)[0])}
      fixed={runs.size < 2}
      onChange={(keys) => reorder(keys.flatMap(idsOf))}
    >
      {(key) => {
        const group = runs.get(key)?.group;
        return group ? (
          <BlockGroup group={group} ids={idsOf(key)} nameOf={nameOf} />
        ) : (
          <BlockCard id={idsOf(key)[0] ?? ""} />
        );
      }}
    </SortableList>
  );
}

/** For a plain persona, this is one quiet line: the way in to blocks and to variants. */
export function Blocks(): ReactElement {
  const hasBlocks = useDraft(({ draft }) => Boolean(draft?.body.blocks?.length));
  const hasVariants = useDraft(({ whole }) => Boolean(whole?.variants?.length));
  const isInVariant = useDraft(({ variant }) => variant !== undefined);
  return (
    <div className={styles.blocks} data-field="blocks" data-empty={!hasBlocks}>
      {hasBlocks && (
        <Group title="Blocks">
          {isInVariant && (
            <p className={styles.note}>
              The switches are this variant's own. Labels and texts are the same in every variant.
            </p>
          )}
          <PerPersona>{() => <BlockList />}</PerPersona>
        </Group>
      )}
      <div className={styles.ways}>
        <Button
          size="sm"
          variant="ghost"
          icon={Plus}
          title="Text that you can switch on and off, such as an outfit"
          onClick={() => addBlock()}
        >
          Add a block
        </Button>
        <AddSharedBlock />
        {!hasVariants && (
          <Button
            size="sm"
            variant="ghost"
            icon={Layers2}
            title="The same persona with a few differences"
            onClick={() => runCommand("new-variant")}
          >
            Add a variant
          </Button>
        )}
      </div>
    </div>
  );
}
