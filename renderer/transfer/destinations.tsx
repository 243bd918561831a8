import { uniq } from "es-toolkit";
import { AppWindow, ClipboardPaste, type LucideIcon, Users } from "lucide-react";
import type { ReactElement } from "react";
import type { Destination, PersonaTargetChoice, TargetChoice } from "../../shared/reports/export-plan.ts";
import styles from "./destinations.module.css";
import lists from "./export-dialog.module.css";

const DESTINATIONS: { id: Destination; label: string; hint: string; icon: LucideIcon }[] = [
  { id: "app", label: "An app", hint: "A file that it imports", icon: AppWindow },
  { id: "friend", label: "A friend", hint: "A card, or a sheet to read", icon: Users },
  { id: "paste", label: "A paste box", hint: "Text for a site's persona box", icon: ClipboardPaste },
];

interface ChoiceProps {
  targets: PersonaTargetChoice[];
  chosen: PersonaTargetChoice;
  onChoose: (id: string) => void;
}

const bestOf = (targets: PersonaTargetChoice[]): string =>
  (targets.find(({ isBest }) => isBest) ?? targets[0])?.id ?? "";

export function DestinationChoice({ targets, chosen, onChoose }: ChoiceProps): ReactElement {
  return (
    <div role="radiogroup" aria-label="Where is it going?" className={styles.destinations}>
      {DESTINATIONS.map(({ id, label, hint, icon: Icon }) => (
        <label key={id} className={styles.destination}>
          <input
            type="radio"
            className={styles.radio}
            name="destination"
            checked={id === chosen.destination}
            onChange={() => onChoose(bestOf(targets.filter(({ destination }) => destination === id)))}
          />
          <Icon size={20} aria-hidden />
          <span>
            <strong>{label}</strong> <small>{hint}</small>
          </span>
        </label>
      ))}
    </div>
  );
}

interface TargetListProps {
  label?: string;
  targets: Pick<TargetChoice, "id" | "label">[];
  chosen: string;
  onChoose: (id: string) => void;
}

export function TargetList({
  label = "Export as",
  targets,
  chosen,
  onChoose,
}: TargetListProps): ReactElement {
  return (
    <div role="radiogroup" aria-label={label} className={lists.targets}>
      {targets.map(({ id, label }) => (
        <label key={id} className={lists.target}>
          <input
            type="radio"
            className={styles.radio}
            name="target"
            checked={id === chosen}
            onChange={() => onChoose(id)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

/** The apps, each of which leads to its best file; for any other destination, its files. */
export function SecondChoice({ targets, chosen, onChoose }: ChoiceProps): ReactElement {
  const own = targets.filter(({ destination }) => destination === chosen.destination);
  if (chosen.destination !== "app")
    return <TargetList targets={own} chosen={chosen.id} onChoose={onChoose} />;
  return (
    <TargetList
      label="App"
      targets={uniq(own.map(({ group }) => group)).map((app) => ({ id: app, label: app }))}
      chosen={chosen.group}
      onChoose={(app) => onChoose(bestOf(own.filter(({ group }) => group === app)))}
    />
  );
}

/** Nothing for an app that has one file. */
export function FileChoice({ targets, chosen, onChoose }: ChoiceProps): ReactElement | null {
  const files = targets.filter(({ destination, group }) => destination === "app" && group === chosen.group);
  if (files.length < 2) return null;
  return (
    <div role="radiogroup" aria-label="File" className={styles.files}>
      {files.map(({ id, label, isBest }) => (
        <label key={id} className={styles.file}>
          <input
            type="radio"
            className={styles.radio}
            name="file"
            checked={id === chosen.id}
            onChange={() => onChoose(id)}
          />
          {label}
          {isBest && <small aria-hidden>Best</small>}
        </label>
      ))}
    </div>
  );
}
