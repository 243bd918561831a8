import type { ReactElement } from "react";
import { dialogOnDemand } from "../ui/on-demand.tsx";
import { useMerging } from "./merge-store.ts";

const MergeDialog = dialogOnDemand(() => import("./merge-dialog.tsx"));
const PartnerDialog = dialogOnDemand(() => import("./partner-dialog.tsx"));
const DuplicatesDialog = dialogOnDemand(() => import("./duplicates-dialog.tsx"));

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
