import { BookOpen, ChevronDown, FolderOpen } from "lucide-react";
import { type FormEvent, type ReactElement, useState } from "react";
import { foldText } from "../../../shared/library/search-text.ts";
import { countOfEntries } from "../../../shared/library/wording.ts";
import type { LorebookSummary } from "../../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../../shared/lorebook/lorebook-name.ts";
import { withLorebook, withRefs } from "../../../shared/lorebook/lorebook-refs.ts";
import { invoke } from "../../bridge.ts";
import { editDraft, useDraft } from "../../editor/draft-store.ts";
import editor from "../../editor/editor.module.css";
import fields from "../../editor/fields/fields.module.css";
import { Group } from "../../editor/fields/group.tsx";
import { SortableList } from "../../editor/fields/sortable-list.tsx";
import { useField } from "../../editor/use-field.ts";
import layout from "../../layout/workspace.module.css";
import { PreviewPane } from "../../preview/preview-pane.tsx";
import { Button } from "../../ui/button.tsx";
import { TextInput } from "../../ui/inputs.tsx";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { Notice } from "../../ui/notice.tsx";
import { attempt } from "../../ui/toast.ts";
import { useLorebooks } from "../use-lorebooks.ts";
import { LinkedLorebook } from "./linked-lorebook.tsx";
import styles from "./lore-tab.module.css";
import { linkingIn, performLoreStep } from "./persona-lore.ts";

const setRefs = (refs: string[]): void => editDraft((draft) => withRefs(draft, refs));
const link = (lorebook: LorebookSummary): void => editDraft((draft) => withLorebook(draft, lorebook));

async function linkFromFile(): Promise<void> {
  const lorebook = await invoke("lorebook.pick");
  if (lorebook) link(lorebook);
}

function createAndLink(name: string): void {
  const { variant } = useDraft.getState();
  void attempt(() =>
    performLoreStep({
      lorebook: { name },
      change: linkingIn(variant),
    }),
  );
}

function AddLorebook({ all, unlinked }: Record<"all" | "unlinked", LorebookSummary[]>): ReactElement {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const namesake = all.find((lorebook) => foldText(lorebook.name) === foldText(name));
  function add(event: FormEvent): void {
    event.preventDefault();
    if (!name) return;
    if (namesake) link(namesake);
    else createAndLink(name);
    setTyped("");
  }
  const choices: MenuEntry[] = [
    ...unlinked.map((lorebook) => ({
      label: lorebookName(lorebook),
      hint: countOfEntries(lorebook.entryCount),
      icon: BookOpen,
      onSelect: () => link(lorebook),
    })),
    unlinked.length > 0 && "separator",
    { label: "From a file…", icon: FolderOpen, onSelect: () => attempt(linkFromFile) },
  ];
  return (
    <form className={fields.row} onSubmit={add}>
      <TextInput
        data-scratch
        aria-label="Add a lorebook by name"
        placeholder="Name a new lorebook"
        value={typed}
        onChange={setTyped}
      />
      {name ? (
        <Button variant="primary" type="submit">
          {namesake ? "Link" : "Create"}
        </Button>
      ) : (
        <Menu
          align="end"
          items={choices}
          trigger={
            <Button>
              Link a lorebook <ChevronDown size={14} aria-hidden />
            </Button>
          }
        />
      )}
    </form>
  );
}

function Links(): ReactElement | null {
  const refs = [...new Set(useField("knowledgeRefs"))];
  const links = useDraft(({ draft }) => draft?.lorebookRefs);
  const { value, error } = useLorebooks();
  if (!value) return error ? <Notice tone="danger">{error}</Notice> : null;
  const { shelved, trashed } = value;
  const lorebookOf = (ref: string): LorebookSummary | undefined =>
    [...shelved, ...trashed].find(({ id }) => id === links?.[ref]?.lorebook);
  const nameOf = (ref: string): string => lorebookOf(ref)?.name || (links?.[ref]?.name ?? ref);
  return (
    <>
      {refs.length ? (
        <SortableList items={refs} labelOf={nameOf} fixed={refs.length < 2} onChange={setRefs}>
          {(ref) => (
            <LinkedLorebook
              name={nameOf(ref)}
              link={links?.[ref]}
              lorebook={lorebookOf(ref)}
              isTrashed={trashed.some((lorebook) => lorebook === lorebookOf(ref))}
              onCreate={() => createAndLink(ref)}
              onUnlink={() => setRefs(refs.filter((other) => other !== ref))}
            />
          )}
        </SortableList>
      ) : (
        <p className={styles.intro}>
          A lorebook holds the people, places and past of a persona. Each entry goes to the model only when
          the chat mentions it, so the persona's own text can stay short.
        </p>
      )}
      <AddLorebook
        all={shelved}
        unlinked={shelved.filter((lorebook) => !refs.some((ref) => lorebookOf(ref) === lorebook))}
      />
    </>
  );
}

/** The lorebooks of the persona or variant on show, beside what the model sees of them. */
export default function LoreTab({ id }: { id: string }): ReactElement {
  const isReadOnly = useDraft(({ stored }) => stored?.readOnly);
  const variant = useDraft(
    ({ whole, variant }) => whole?.variants?.find((other) => other.id === variant)?.name,
  );
  return (
    <div className={layout.columns}>
      <section className={editor.editor} aria-label="Lore" data-editor>
        <div className={editor.scroller}>
          <fieldset className={editor.page} disabled={isReadOnly} role="none">
            <Group title="Lorebooks" holds={["knowledgeRefs"]} marks="knowledgeRefs">
              {variant && (
                <p className={fields.note}>
                  What you link or unlink here holds for <bdi>{variant}</bdi> alone.
                </p>
              )}
              <Links />
            </Group>
          </fieldset>
        </div>
      </section>
      <div className={layout.side}>
        <div className={layout.pane}>
          <PreviewPane id={id} />
        </div>
      </div>
    </div>
  );
}
