import { lazy, type ReactElement, Suspense } from "react";
import { useMerging } from "./merge-store.ts";

const MergeDialog = lazy(() => import("./merge-dialog.tsx"));
const PartnerDialog = lazy(() => import("./partner-dialog.tsx"));
const DuplicatesDialog = lazy(() => import("./duplicates-dialog.tsx"));

export function MergeLayer(): ReactElement {
  const { pair, seeking, isFinding } = useMerging();
  return (
    <Suspense>
      {pair && <MergeDialog key={pair.join()} pair={pair} />}
      {seeking && <PartnerDialog id={seeking} />}
      {isFinding && !pair && <DuplicatesDialog />}
    </Suspense>
  );
}
