import { Download, FileDown, Plug, Plus, Sparkles } from "lucide-react";
import { type ReactElement, useState } from "react";
import { shortcutLabel } from "../../shared/ipc/commands.ts";
import { runCommand } from "../actions/commands.ts";
import { isMac } from "../bridge.ts";
import { addSamples } from "../transfer/actions.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { createPersona } from "./persona-actions.ts";
import { useShelf } from "./shelf-store.ts";
import styles from "./welcome.module.css";

const SHORTCUTS = [
  ["search", "Search"],
  ["palette", "Commands"],
  ["new", "New persona"],
] as const;

function Samples(): ReactElement {
  const [isAdding, setAdding] = useState(false);
  async function add(): Promise<void> {
    setAdding(true);
    await attempt(addSamples);
    setAdding(false);
  }
  return (
    <div className={styles.samples}>
      <p>
        <strong>Just looking?</strong> Three finished personas, one with an image board, show what the studio
        can do.
      </p>
      <Button icon={Sparkles} busy={isAdding} onClick={add}>
        Add sample personas
      </Button>
    </div>
  );
}

/** Shown while no persona is open. The whole window takes drops; the zone only says so. */
export function Welcome(): ReactElement | null {
  const overview = useShelf((state) => state.overview);
  if (!overview) return null;
  const { total, readOnly } = overview;
  return (
    <div className={styles.welcome}>
      <header>
        <h1>{total ? "Who will you be today?" : "Welcome to Persona Studio"}</h1>
        <p>
          {total
            ? "Pick a persona from the shelf, or bring in another."
            : "Write a persona once, see what each app sends to the model, and take it anywhere."}
        </p>
      </header>
      {readOnly ? (
        <Notice tone="warning">{readOnly}</Notice>
      ) : (
        <div className={styles.zone}>
          <span className={styles.icon}>
            <FileDown size={24} aria-hidden />
          </span>
          <h2>Drop personas here</h2>
          <p>Cards, backups or whole folders from RoleCall, SillyTavern, Lumiverse, Marinara and more.</p>
          <div className={styles.actions}>
            <Button variant="primary" icon={Plus} actsOnce onClick={() => attempt(createPersona)}>
              New persona
            </Button>
            <Button icon={Download} onClick={() => runCommand("import")}>
              Import files…
            </Button>
            <Button icon={Plug} onClick={() => runCommand("connect")}>
              Connect an app…
            </Button>
          </div>
        </div>
      )}
      {!total && !readOnly && <Samples />}
      {total > 0 && (
        <dl className={styles.shortcuts}>
          {SHORTCUTS.map(([id, label]) => (
            <div key={id}>
              <dt>{label}</dt>
              <dd>{shortcutLabel(id, isMac)}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
