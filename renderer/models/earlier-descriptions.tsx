import type { ReactElement } from "react";
import type { BoardDescription } from "../../shared/llm/chat.ts";
import { versionLabels } from "../history/version-labels.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/toast.ts";
import { BoardCard } from "./board-card.tsx";
import styles from "./board-cards.module.css";

export const writerOf = ({ model }: BoardDescription): string => model.replace(/^\w+:/, "");

interface EarlierDescriptionsProps {
  /** Newest first. */
  all: BoardDescription[];
  inUse: BoardDescription | undefined;
  onChoose: (description: BoardDescription) => Promise<void>;
  onClose: () => void;
}

export function EarlierDescriptions({
  all,
  inUse,
  onChoose,
  onClose,
}: EarlierDescriptionsProps): ReactElement {
  const labels = versionLabels(all.map(({ createdAt }) => createdAt));
  return (
    <Dialog
      title="Descriptions of the board"
      description="Each one is kept. Going back to one calls no model."
      size="lg"
      onClose={onClose}
    >
      <div className={styles.review}>
        {all.map((description, index) => (
          <BoardCard
            key={labels[index]}
            title={labels[index] ?? ""}
            purpose={`Written by ${writerOf(description)}${description.isOutdated ? ", of an earlier board" : ""}.`}
            action={
              description.createdAt === inUse?.createdAt && description.model === inUse.model ? (
                <span className={styles.muted}>In use</span>
              ) : (
                <Button size="sm" onClick={() => attempt(() => onChoose(description))}>
                  Use this one
                </Button>
              )
            }
          >
            <div className={styles.roles}>
              {Object.entries({ Appearance: description.appearance, Vibe: description.vibe }).map(
                ([role, text]) => (
                  <div key={role} className={styles.role}>
                    <h3>{role}</h3>
                    <p dir="auto">{text || "Unspecified."}</p>
                  </div>
                ),
              )}
            </div>
          </BoardCard>
        ))}
      </div>
    </Dialog>
  );
}
