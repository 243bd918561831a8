import type { ReactElement } from "react";
import { onDemand } from "../ui/on-demand.tsx";
import { useMerging } from "./merge-store.ts";

const MergeDialog = onDemand(() => import("./merge-dialog.tsx"));
const PartnerDialog = onDemand(() => import("./partner-dialog.tsx"));
const DuplicatesDialog = onDemand(() => import("./duplicates-dialog.tsx"));

export function MergeLayer(): ReactElement {
  const { pair, seeking, isFinding } = useMerging();
  return (
    <>
      {pair && <MergeDialog key={pair.join()} pair={pair} />}
      {seeking && <PartnerDialog id={seeking} />}
      {isFinding && !pair && <DuplicatesDialog />}
    </>
  );
}
