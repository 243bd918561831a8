import { CircleAlert, Clock, type LucideIcon, TriangleAlert, X } from "lucide-react";
import type { ReactElement } from "react";
import type { PersonaSummary } from "../../shared/library/shelf.ts";
import { useConnections } from "./connections-store.ts";
import styles from "./marks.module.css";
import { mostPressing, STANDINGS, type Standing, standingOf } from "./wording.ts";

/** So that no state is told by colour alone. */
const ICONS: Partial<Record<Standing, LucideIcon>> = {
  waiting: Clock,
  conflict: TriangleAlert,
  missing: X,
  failed: CircleAlert,
};

/** A persona's connected apps on its row of the shelf, each by its initials. */
export function AppMarks({ apps }: Required<Pick<PersonaSummary, "apps">>): ReactElement {
  const connections = useConnections((state) => state.connections);
  const troubles = useConnections((state) => state.troubles);
  const lackingLore = useConnections((state) => state.lackingLore);
  return (
    <span className={styles.marks}>
      {connections.map(({ id, title, app }) => {
        const copies = apps.filter(({ connection }) => connection === id);
        if (!copies.length) return null;
        const standing = mostPressing(
          copies.map(({ link, isWaiting }) =>
            standingOf(troubles.get(link), isWaiting || lackingLore.has(link)),
          ),
        );
        const [label, Icon] = [`${title}: ${STANDINGS[standing].label.toLowerCase()}`, ICONS[standing]];
        return (
          <span
            key={id}
            role="img"
            aria-label={label}
            title={label}
            className={styles.mark}
            data-standing={standing}
          >
            {app.label.replace(/\P{Lu}/gu, "")}
            {Icon && <Icon size={9} strokeWidth={3} aria-hidden />}
          </span>
        );
      })}
    </span>
  );
}
