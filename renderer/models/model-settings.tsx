import type { ReactElement } from "react";
import { ModelForm } from "./model-form.tsx";
import styles from "./model-settings.module.css";
import { useModelSetup } from "./models-store.ts";

export function ModelSettings(): ReactElement | null {
  const setup = useModelSetup();
  if (!setup) return null;
  return (
    <>
      <p className={styles.muted}>
        Models are optional. Nothing leaves this computer until you choose one and ask it for something.
      </p>
      <ModelForm
        use="chat"
        saved={setup.chat}
        fromEnvironment={setup.chatFromEnvironment}
        overriding={setup.overriding}
      />
      <ModelForm use="drawing" saved={setup.drawing} />
    </>
  );
}
