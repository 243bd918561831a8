import type { ReactElement } from "react";
import type { LeftOut } from "../../shared/ipc/models.ts";
import { listed } from "../../shared/lenses/fates.ts";
import { countOf, formatNumber } from "../../shared/library/wording.ts";
import { Notice } from "../ui/notice.tsx";

/** What a reply's request went without. */
export function LeftOutNote({ leftOut }: { leftOut: LeftOut }): ReactElement {
  const { contextTokens, turns, appearance, vibe, description } = leftOut;
  const things = [
    turns > 0 && countOf(turns, "earlier message"),
    appearance > 0 && countOf(appearance, "appearance picture"),
    vibe > 0 && countOf(vibe, "vibe picture"),
    description && "the board's description",
  ].filter((thing) => thing !== false);
  return (
    <Notice>
      Left out to fit the context of {formatNumber(contextTokens)} tokens: {listed(things)}.
    </Notice>
  );
}
