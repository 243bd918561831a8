import { noop } from "es-toolkit";
import { Link2, Link2Off } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { SharedBlock } from "../../../shared/ipc/variants.ts";
import { countOf, displayName } from "../../../shared/library/wording.ts";
import { invoke } from "../../bridge.ts";
import { saveAll } from "../../documents/unsaved.ts";
import { Button } from "../../ui/button.tsx";
import { Spinner } from "../../ui/meter.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Popover } from "../../ui/popover.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import { goToPersona, useDraft } from "../draft-store.ts";
import { addBlock, editBlock, labelOf } from "./block-actions.ts";
import styles from "./blocks.module.css";

const listShared = (): Promise<SharedBlock[]> => invoke("blocks.shared");

/** Asks the library only once it is on screen, as that looks at every persona. */
function FromLibrary({ children }: { children: (blocks: SharedBlock[]) => ReactElement }): ReactElement {
  const { value, error } = useAnswer(listShared);
  if (error) return <Notice tone="danger">{error}</Notice>;
  return value ? children(value) : <Spinner />;
}

function Holders({ personas }: Pick<SharedBlock, "personas">): ReactElement {
  const others = personas.filter(({ id }) => id !== useDraft.getState().id);
  if (!others.length)
    return (
      <p className={styles.note}>No other persona has it yet. Open one, and choose “Add a shared block”.</p>
    );
  return (
    <>
      <p className={styles.note}>A change to its label or text also reaches:</p>
      <div className={styles.choices}>
        {others.map(({ id, name }) => (
          <button key={id} type="button" dir="auto" onClick={() => goToPersona(id)}>
            {displayName(name)}
          </button>
        ))}
      </div>
    </>
  );
}

export function SharedMark({ id, shared }: { id: string; shared: string }): ReactElement {
  const trigger = (
    <button type="button" className={styles.shared} aria-label="Shared: see who else has it">
      <Link2 size={12} aria-hidden /> <span>Shared</span>
    </button>
  );
  return (
    <Popover label="Who else has this block" align="end" trigger={trigger}>
      <div className={styles.popover}>
        <FromLibrary>
          {(blocks) => <Holders personas={blocks.find((block) => block.shared === shared)?.personas ?? []} />}
        </FromLibrary>
        <Button size="sm" icon={Link2Off} onClick={() => editBlock(id, { shared: undefined })}>
          Stop sharing, and keep a copy here
        </Button>
      </div>
    </Popover>
  );
}

function Choices({
  blocks,
  onChoose,
}: {
  blocks: SharedBlock[];
  onChoose: (block: SharedBlock) => void;
}): ReactElement {
  const own = useDraft.getState().draft?.body.blocks ?? [];
  const others = blocks.filter(({ shared }) => !own.some((block) => block.shared === shared));
  if (!others.length)
    return (
      <p className={styles.note}>
        {blocks.length ? "This persona has every shared block already." : "No block is shared yet."} Share one
        from its menu, and it can be added to any persona and edited once.
      </p>
    );
  return (
    <div className={styles.choices}>
      {others.map((block) => (
        <button key={block.shared} type="button" onClick={() => onChoose(block)}>
          <bdi>{labelOf(block)}</bdi> <small>{countOf(block.personas.length)}</small>
          <span dir="auto" className={styles.excerpt}>
            {block.text}
          </span>
        </button>
      ))}
    </div>
  );
}

export function AddSharedBlock(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  function add({ shared, label, text }: SharedBlock): void {
    setOpen(false);
    addBlock({ shared, label, text });
    // Only a change to a saved block reaches the others. The editor's banner tells of a failure.
    saveAll().catch(noop);
  }
  const trigger = (
    <Button size="sm" variant="ghost" icon={Link2}>
      Add a shared block
    </Button>
  );
  return (
    <Popover label="Shared blocks" trigger={trigger} open={isOpen} onOpenChange={setOpen}>
      <div className={styles.popover}>
        <FromLibrary>{(blocks) => <Choices blocks={blocks} onChoose={add} />}</FromLibrary>
      </div>
    </Popover>
  );
}
