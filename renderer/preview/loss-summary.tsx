import { Check } from "lucide-react";
import { type ComponentProps, type ReactElement, useRef } from "react";
import type { Loss } from "../../shared/lenses/losses.ts";
import { useDraft } from "../editor/draft-store.ts";
import { setSending } from "../editor/fields/sending-switches.tsx";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/notice.tsx";
import { losesDetails, lossLines } from "./loss-lines.ts";
import styles from "./preview.module.css";

function LossList({ losses, ...rest }: { losses: Loss[] } & ComponentProps<"ul">): ReactElement {
  return (
    <ul className={styles.losses} {...rest}>
      {lossLines(losses).map(({ subject, predicate }, index) => (
        <li key={String(index)}>
          <strong>{subject}</strong> {predicate}
        </li>
      ))}
    </ul>
  );
}

/** Its heading stays in view below a long prompt, and leads to the list. */
function StaysBehind({ losses }: { losses: Loss[] }): ReactElement {
  const list = useRef<HTMLUListElement>(null);
  const canSendDetails = useDraft(({ draft, stored }) => !draft?.sendsDetails && !stored?.readOnly);
  return (
    <>
      <h3 className={styles.pinned}>
        <button type="button" onClick={() => list.current?.scrollIntoView()}>
          Stays behind <Badge tone="warning">{losses.length}</Badge>
        </button>
      </h3>
      <LossList ref={list} aria-label="Stays behind" data-dropped losses={losses} />
      {canSendDetails && losesDetails(losses) && (
        <Button size="sm" className={styles.offer} onClick={() => setSending("sendsDetails", true)}>
          Put the details in the text
        </Button>
      )}
    </>
  );
}

export function Losses({ losses, isWhole }: { losses: Loss[]; isWhole: boolean }): ReactElement {
  const dropped = losses.filter(({ kind }) => kind === "dropped");
  const altered = losses.filter(({ kind }) => kind !== "dropped" && kind !== "kept");
  return (
    <>
      {isWhole && (
        <p className={styles.whole}>
          <Check size={14} aria-hidden /> Nothing stays behind.
        </p>
      )}
      {dropped.length > 0 && <StaysBehind losses={dropped} />}
      {altered.length > 0 && (
        <>
          <h3 className={styles.lossHeading}>Arrives differently</h3>
          <LossList aria-label="Arrives differently" losses={altered} />
        </>
      )}
    </>
  );
}
