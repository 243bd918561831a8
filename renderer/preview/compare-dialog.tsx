import { type ReactElement, useState } from "react";
import { LENSES, lensFor } from "../../shared/lenses/platform-fields.ts";
import { useLens } from "../editor/use-field.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Select } from "../ui/inputs.tsx";
import { LensPreview, MacroSwitch } from "./lens-preview.tsx";
import styles from "./preview.module.css";

const APPS = LENSES.filter(({ id }) => id !== "full").map(({ id, label }) => ({ value: id, label }));

function Side({
  id,
  label,
  initial = "",
}: {
  id: string;
  label: string;
  initial: string | undefined;
}): ReactElement {
  const [lens, setLens] = useState(initial);
  return (
    <section className={styles.side} aria-label={label}>
      <Select aria-label={label} options={APPS} value={lens} onChange={setLens} />
      <LensPreview id={id} lens={lensFor(lens)} />
    </section>
  );
}

export default function CompareDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const lens = useLens();
  const first = APPS.find(({ value }) => value === lens.id) ?? APPS[0];
  const second = APPS.find((app) => app !== first);
  return (
    <Dialog
      title="Compare two apps"
      size="xl"
      className={styles.compare}
      footer={<MacroSwitch />}
      onClose={onClose}
    >
      <div className={styles.sides}>
        <Side id={id} label="First app" initial={first?.value} />
        <Side id={id} label="Second app" initial={second?.value} />
      </div>
    </Dialog>
  );
}
