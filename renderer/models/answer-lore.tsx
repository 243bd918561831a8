import { BookOpen } from "lucide-react";
import type { ReactElement } from "react";
import { type Lore, loreText } from "../../shared/lorebook/placed-lore.ts";
import { LoreLeftOut, Reasons } from "../preview/lore.tsx";
import { TokenCount } from "../tokens/token-count.tsx";
import { IconButton } from "../ui/button.tsx";
import { Popover } from "../ui/popover.tsx";
import styles from "./chat.module.css";

export function loreNote(lore: Lore | undefined): string {
  const count = lore?.placed.flatMap(({ entries }) => entries).length;
  if (count === undefined) return "";
  return count ? `${count} lore ${count === 1 ? "entry" : "entries"} sent` : "No lore sent";
}

/** Which entries went with one reply, and why. */
export function AnswerLore({ lore }: { lore: Lore }): ReactElement | null {
  const sent = lore.placed.flatMap(({ entries }) => entries);
  if (!sent.length && !lore.near.length && !lore.notes.length) return null;
  return (
    <Popover
      label="Lore"
      align="end"
      trigger={<IconButton size="sm" icon={BookOpen} label="Show the lore" />}
    >
      <div className={styles.lore}>
        {sent.length > 0 && (
          <div>
            <h3>
              Sent <TokenCount text={loreText(lore)} />
            </h3>
            <Reasons label="Sent" entries={sent} />
          </div>
        )}
        <LoreLeftOut lore={lore} />
      </div>
    </Popover>
  );
}
