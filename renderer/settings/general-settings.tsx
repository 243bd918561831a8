import { Monitor, Moon, Sun } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { AppInfo, Theme } from "../../shared/ipc/app.ts";
import { invoke } from "../bridge.ts";
import { type Choice, Segmented } from "../ui/tabs.tsx";
import { attempt } from "../ui/toast.ts";
import { useAnswer } from "../ui/use-answer.ts";
import styles from "./settings-dialog.module.css";

const THEMES: Choice<Theme>[] = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

const askInfo = (): Promise<AppInfo> => invoke("app.info");

export function GeneralSettings(): ReactElement | null {
  const { value: info } = useAnswer(askInfo);
  const [chosen, setChosen] = useState<Theme>();
  if (!info) return null;

  function choose(theme: Theme): void {
    setChosen(theme);
    void attempt(() => invoke("app.setTheme", { theme }));
  }

  return (
    <>
      <section className={styles.section}>
        <h3>Theme</h3>
        <Segmented label="Theme" options={THEMES} value={chosen ?? info.theme} onChange={choose} />
        <p>The accent follows the signature colour of the open persona.</p>
      </section>
      <section className={styles.section}>
        <h3>Persona Studio {info.version}</h3>
        <p>Works offline, with no account and no telemetry.</p>
      </section>
    </>
  );
}
