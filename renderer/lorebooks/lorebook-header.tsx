import { omitBy } from "es-toolkit";
import { SlidersHorizontal, Users } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { ListedLorebook } from "../../shared/ipc/lorebooks.ts";
import { displayName } from "../../shared/library/wording.ts";
import { type LorebookDraft, type LorebookSettings, SETTING_LABELS } from "../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { useCommand } from "../actions/commands.ts";
import { unlessInDialog } from "../actions/unless-in-dialog.ts";
import header from "../editor/fields/header.module.css";
import { Button } from "../ui/button.tsx";
import { Field, TextArea } from "../ui/inputs.tsx";
import { Popover } from "../ui/popover.tsx";
import { CountInput, YesNoSelect } from "./entries/setting-inputs.tsx";
import { LinkDialog } from "./link-dialog.tsx";
import { NAME_LABEL } from "./lorebook-actions.ts";
import { editLorebook, useLorebookPlace } from "./lorebook-store.ts";
import styles from "./lorebooks.module.css";
import { useLorebooks } from "./use-lorebooks.ts";

const MOST_NAMED = 2;

function editSetting<Key extends keyof LorebookSettings>(key: Key, value: LorebookSettings[Key]): void {
  editLorebook(
    (draft) => ({
      ...draft,
      settings: omitBy({ ...draft.settings, [key]: value }, (kept) => kept === undefined),
    }),
    key,
  );
}

function Settings({ draft: { description = "", settings } }: { draft: LorebookDraft }): ReactElement {
  return (
    <div className={styles.lorebookSettings} data-editor>
      <Field label="Description" hint="For you. It is not sent to the model." className={styles.wide}>
        <TextArea
          rows={2}
          value={description}
          onChange={(text) =>
            editLorebook(
              ({ description: _old, ...draft }) => (text ? { ...draft, description: text } : draft),
              "description",
            )
          }
        />
      </Field>
      {(["scanDepth", "tokenBudget", "maxRecursion"] as const).map((key) => (
        <Field key={key} label={SETTING_LABELS[key]}>
          <CountInput
            placeholder="As the app"
            value={settings[key]}
            onChange={(value) => editSetting(key, value)}
          />
        </Field>
      ))}
      <Field label={SETTING_LABELS.recursive}>
        <YesNoSelect value={settings.recursive} onChange={(value) => editSetting("recursive", value)} />
      </Field>
    </div>
  );
}

function usersLabel(users: ListedLorebook["usedBy"]): string {
  if (!users.length) return "Link to personas…";
  const names = users
    .slice(0, MOST_NAMED)
    .map(({ name }) => `\u2068${displayName(name)}\u2069`)
    .join(", ");
  return `Used by ${names}${users.length > MOST_NAMED ? ` and ${users.length - MOST_NAMED} more` : ""}`;
}

interface HeaderProps {
  id: string;
  draft: LorebookDraft;
  isReadOnly: boolean;
}

export function LorebookHeader({ id, draft, isReadOnly }: HeaderProps): ReactElement {
  const name = useRef<HTMLInputElement>(null);
  const [isLinking, setLinking] = useState(false);
  const users = useLorebooks().value?.shelved.find((lorebook) => lorebook.id === id)?.usedBy;
  useCommand(
    "link-lorebook",
    unlessInDialog(() => setLinking(true)),
  );
  useEffect(() => {
    if (useLorebookPlace.getState().unnamedId !== id) return;
    useLorebookPlace.setState({ unnamedId: null });
    name.current?.focus();
  }, [id]);
  return (
    <header>
      <h1 className="visually-hidden">{lorebookName(draft)}</h1>
      <input
        ref={name}
        dir="auto"
        className={header.name}
        aria-label={NAME_LABEL}
        placeholder="Untitled lorebook"
        readOnly={isReadOnly}
        value={draft.name}
        onChange={({ target }) => editLorebook((old) => ({ ...old, name: target.value }), "name")}
      />
      <div className={styles.about}>
        <Popover
          label="Lorebook settings"
          trigger={
            <Button size="sm" variant="ghost" icon={SlidersHorizontal} disabled={isReadOnly}>
              Settings
            </Button>
          }
        >
          <Settings draft={draft} />
        </Popover>
        {users && (
          <Button
            size="sm"
            variant="ghost"
            icon={Users}
            className={styles.users}
            onClick={() => setLinking(true)}
          >
            <span>{usersLabel(users)}</span>
          </Button>
        )}
      </div>
      {isLinking && users && <LinkDialog id={id} users={users} onClose={() => setLinking(false)} />}
    </header>
  );
}
