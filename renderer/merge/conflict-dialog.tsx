import type { ReactElement, ReactNode } from "react";
import { countOf } from "../../shared/library/wording.ts";
import type { Conflict, Side } from "../../shared/merge/conflict.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/meter.tsx";
import { Notice } from "../ui/notice.tsx";
import styles from "./conflict.module.css";
import { ConflictCard, type SideNames } from "./conflict-card.tsx";

/** By the id of each conflict. */
export type ChosenSides = Record<string, Side>;

interface ConflictDialogProps {
  title: string;
  description: string;
  names: SideNames;
  /** The words of the buttons that give every conflict to one side. */
  allNames?: SideNames;
  /** Absent while they are being worked out. */
  conflicts?: Conflict[];
  error?: string;
  theirPicture?: string;
  /** Theirs stands on the left. */
  isMirrored?: boolean;
  sides: ChosenSides;
  onChange: (sides: ChosenSides) => void;
  /** Stands above the conflicts. */
  lead?: ReactNode;
  /** What merges without a conflict. */
  children?: ReactNode;
  /** The buttons before the one that applies. */
  otherButtons: ReactNode;
  applyLabel: string;
  isBusy?: boolean;
  onApply: () => void;
  onClose: () => void;
}

/** The one screen for the conflicts of any merge. It applies nothing until each has a side. */
export function ConflictDialog(props: ConflictDialogProps): ReactElement {
  const {
    names,
    allNames = { ours: "All mine", theirs: "All theirs" },
    conflicts,
    error,
    sides,
    onChange,
  } = props;
  const total = conflicts?.length ?? 0;
  const open = conflicts?.filter(({ id }) => !sides[id]).length;
  const chooseAll = (side: Side): void =>
    onChange(Object.fromEntries((conflicts ?? []).map(({ id }) => [id, side])));
  const footer = (
    <>
      <p role="status" className={styles.progress}>
        {total > 0 && (open ? `${countOf(open, "conflict")} left to choose` : "Every conflict has a side")}
      </p>
      {props.otherButtons}
      <Button variant="primary" busy={props.isBusy} disabled={open !== 0} onClick={props.onApply}>
        {props.applyLabel}
      </Button>
    </>
  );
  return (
    <Dialog
      title={props.title}
      description={props.description}
      size="lg"
      footer={footer}
      onClose={props.onClose}
    >
      <div className={styles.screen}>
        {props.lead}
        {error ? <Notice tone="danger">{error}</Notice> : !conflicts && <Spinner size={20} />}
        {total > 0 && (
          <section aria-label="Conflicts" className={styles.section}>
            <header>
              <h3>{countOf(total, "conflict")}</h3>
              {total > 1 &&
                (["ours", "theirs"] as const).map((side) => (
                  <Button key={side} size="sm" onClick={() => chooseAll(side)}>
                    {allNames[side]}
                  </Button>
                ))}
            </header>
            {conflicts?.map((conflict) => (
              <ConflictCard
                key={conflict.id}
                conflict={conflict}
                names={names}
                theirPicture={props.theirPicture}
                isMirrored={props.isMirrored}
                side={sides[conflict.id]}
                onChoose={(side) => onChange({ ...sides, [conflict.id]: side })}
              />
            ))}
          </section>
        )}
        {props.children}
      </div>
    </Dialog>
  );
}
