import { groupBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { countOf, displayName } from "../../shared/library/wording.ts";
import { readableContext, type TextHit } from "../../shared/writing/find-text.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/toggles.tsx";
import styles from "./replace.module.css";

const PAGE = 200;

interface HitListProps {
  hits: TextHit[];
  replacement: string;
  leftOut: ReadonlySet<string>;
  onChoose: (hits: TextHit[], isChosen: boolean) => void;
}

function Excerpt({ hit, replacement }: { hit: TextHit; replacement: string | undefined }): ReactElement {
  const [before, after] = readableContext(hit);
  return (
    <span className={styles.hit}>
      <span className={styles.place}>
        {hit.place}
        {hit.isShared && " (shared)"}
      </span>{" "}
      <span dir="auto">
        {before}
        {replacement === undefined ? <b>{hit.match}</b> : <del>{hit.match}</del>}
        {replacement && <ins>{replacement}</ins>}
        {after}
      </span>
    </span>
  );
}

export function HitList({ hits, replacement, leftOut, onChoose }: HitListProps): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  const all = groupBy(hits, ({ id }) => id);
  const isChosen = ({ hit }: TextHit): boolean => !leftOut.has(hit);
  return (
    <>
      {Object.entries(groupBy(hits.slice(0, limit), ({ id }) => id)).map(([id, shown]) => {
        const [name, own = []] = [displayName(shown[0]?.name ?? ""), all[id]];
        return (
          <fieldset key={id} aria-label={name} className={styles.persona}>
            <Checkbox
              label={<strong>{name}</strong>}
              checked={own.some(isChosen)}
              onChange={(isOn) => onChoose(own, isOn)}
            />
            {shown.map((hit) => (
              <Checkbox
                key={hit.hit}
                label={<Excerpt hit={hit} replacement={isChosen(hit) ? replacement : undefined} />}
                checked={isChosen(hit)}
                onChange={(isOn) => onChoose([hit], isOn)}
              />
            ))}
          </fieldset>
        );
      })}
      {hits.length > limit && (
        <Button onClick={() => setLimit(limit + PAGE)}>
          Show more of the other {countOf(hits.length - limit, "hit")}
        </Button>
      )}
    </>
  );
}
