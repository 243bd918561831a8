import { Pencil, X } from "lucide-react";
import { Toolbar } from "radix-ui";
import { type ReactElement, useRef } from "react";
import { countOf, formatNumber } from "../../shared/library/wording.ts";
import { ContextMenu, type MenuEntry } from "../ui/menu.tsx";
import { attempt } from "../ui/toast.ts";
import { renameGroup } from "./filing-actions.ts";
import { FIXED_SCOPES, groupsOf, SCOPE_ICONS, scopeKey, scopeLabel } from "./scopes.ts";
import styles from "./shelf.module.css";
import { useRows } from "./shelf-rows.ts";
import { type Group, showDialog, showScope, useShelf } from "./shelf-store.ts";

function groupMenu(group: Group | undefined): MenuEntry[] {
  if (!group) return [];
  return [
    { label: `Rename ${group.kind}…`, icon: Pencil, onSelect: () => showDialog({ kind: "rename", group }) },
    {
      label: `Remove ${group.kind}`,
      icon: X,
      hint: "Keeps its personas",
      onSelect: () => attempt(() => renameGroup(group, null)),
    },
  ];
}

function Count(): ReactElement {
  const total = useRows((state) => state.total);
  return (
    <span role="status" className={styles.count}>
      <span aria-hidden>{total ? formatNumber(total) : ""}</span>
      <span className="visually-hidden">{countOf(total)}</span>
    </span>
  );
}

/** Chooses what the shelf shows: everything, favourites, recents, the trash, a folder or a tag. */
export function ScopeBar(): ReactElement {
  const current = useShelf(({ scope }) => scopeKey(scope));
  const groups = groupsOf(useShelf(({ overview }) => overview));
  const aimedAt = useRef<Group>(undefined);
  return (
    <div className={styles.scopes}>
      <div className={styles.fixed}>
        <Toolbar.Root aria-label="Show">
          {FIXED_SCOPES.map((scope) => {
            const Icon = SCOPE_ICONS[scope.kind];
            const isCurrent = scopeKey(scope) === current;
            return (
              <Toolbar.Button
                key={scope.kind}
                className={styles.scope}
                aria-pressed={isCurrent}
                aria-label={scopeLabel(scope)}
                title={scopeLabel(scope)}
                onClick={() => showScope(scope)}
              >
                <Icon size={15} aria-hidden />
                {isCurrent && scopeLabel(scope)}
              </Toolbar.Button>
            );
          })}
        </Toolbar.Root>
        <Count />
      </div>
      {groups.length > 0 && (
        <ContextMenu items={() => groupMenu(aimedAt.current)}>
          <Toolbar.Root
            aria-label="Folders and tags"
            className={styles.groups}
            onContextMenu={(event) => event.target === event.currentTarget && event.preventDefault()}
          >
            {groups.map((group) => {
              const Icon = SCOPE_ICONS[group.kind];
              const isCurrent = scopeKey(group) === current;
              return (
                <Toolbar.Button
                  key={scopeKey(group)}
                  className={styles.group}
                  aria-pressed={isCurrent}
                  aria-label={`${group.kind === "folder" ? "Folder" : "Tag"} ${group.name}`}
                  title={group.name}
                  onClick={() => showScope(isCurrent ? { kind: "all" } : group)}
                  onContextMenu={() => {
                    aimedAt.current = group;
                  }}
                >
                  <Icon size={12} aria-hidden />
                  <span dir="auto">{group.name}</span>
                </Toolbar.Button>
              );
            })}
          </Toolbar.Root>
        </ContextMenu>
      )}
    </div>
  );
}
