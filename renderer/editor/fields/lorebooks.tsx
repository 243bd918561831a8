import { BookDashed, BookOpen, ChevronDown, FolderOpen, X } from "lucide-react";
import { type ReactElement, useCallback, useReducer, useState } from "react";
import type { LorebookSummary } from "../../../shared/lorebook/lorebook.ts";
import { withBook, withRefs } from "../../../shared/lorebook/lorebook-refs.ts";
import type { LorebookRef } from "../../../shared/persona/persona.ts";
import { invoke } from "../../bridge.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { TextInput } from "../../ui/inputs.tsx";
import { Menu, type MenuEntry } from "../../ui/menu.tsx";
import { attempt } from "../../ui/toast.ts";
import { useAnswer } from "../../ui/use-answer.ts";
import { editDraft, useDraft } from "../draft-store.ts";
import { useField } from "../use-field.ts";
import styles from "./fields.module.css";
import { Group } from "./group.tsx";
import { entryCount, LorebookReader } from "./lorebook-reader.tsx";
import { SortableList } from "./sortable-list.tsx";

const setRefs = (refs: string[]): void => editDraft((draft) => withRefs(draft, refs));
const link = (book: LorebookSummary): void => editDraft((draft) => withBook(draft, book));

async function linkFromFile(): Promise<void> {
  const book = await invoke("lorebook.pick");
  if (book) link(book);
}

interface ReferenceProps {
  name: string;
  link: LorebookRef | undefined;
  book: LorebookSummary | undefined;
  onRemove: () => void;
}

function Reference({ name, link, book, onRemove }: ReferenceProps): ReactElement {
  const [isReading, setReading] = useState(false);
  const Icon = book ? BookOpen : BookDashed;
  const withoutEntries = link?.platform
    ? "A reference that only its own app knows"
    : "A name only; the library has no entries for it";
  return (
    <div className={styles.card}>
      <Icon size={16} aria-hidden />
      <div className={styles.cardText}>
        <bdi>{name}</bdi>
        <p className={styles.note}>{book ? entryCount(book) : withoutEntries}</p>
      </div>
      {book && (
        <Button size="sm" aria-label={`Read ${name}`} onClick={() => setReading(true)}>
          Read
        </Button>
      )}
      <IconButton icon={X} size="sm" label={`Unlink ${name}`} onClick={onRemove} />
      {book && isReading && <LorebookReader book={book} onClose={() => setReading(false)} />}
    </div>
  );
}

export function Lorebooks(): ReactElement {
  const refs = [...new Set(useField("knowledgeRefs"))];
  const links = useDraft(({ draft }) => draft?.lorebookRefs);
  const [typed, setTyped] = useState("");
  const [menuOpenings, countOpening] = useReducer((count: number) => count + 1, 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: an import can store a book at any time
  const { value: books = [] } = useAnswer(useCallback(() => invoke("lorebook.list"), [links, menuOpenings]));
  const bookOf = (ref: string): LorebookSummary | undefined =>
    books.find(({ id }) => id === links?.[ref]?.lorebook);
  const nameOf = (ref: string): string => links?.[ref]?.name ?? ref;

  function addTyped(): void {
    const name = typed.trim();
    const stored = books.find((book) => book.name.toLowerCase() === name.toLowerCase());
    if (stored) link(stored);
    else if (name && !refs.includes(name)) setRefs([...refs, name]);
    setTyped("");
  }

  const unlinked = books.filter((book) => !refs.some((ref) => bookOf(ref) === book));
  const choices: MenuEntry[] = [
    ...unlinked.map((book) => ({
      label: book.name,
      hint: entryCount(book),
      icon: BookOpen,
      onSelect: () => link(book),
    })),
    unlinked.length > 0 && "separator",
    { label: "From a file…", icon: FolderOpen, onSelect: () => attempt(linkFromFile) },
  ];

  return (
    <Group title="Lorebooks" paths={["knowledgeRefs"]} marks="knowledgeRefs">
      {refs.length > 0 && (
        <SortableList items={refs} labelOf={nameOf} fixed={refs.length < 2} onChange={setRefs}>
          {(ref) => (
            <Reference
              name={nameOf(ref)}
              link={links?.[ref]}
              book={bookOf(ref)}
              onRemove={() => setRefs(refs.filter((other) => other !== ref))}
            />
          )}
        </SortableList>
      )}
      <div className={styles.row}>
        <TextInput
          data-scratch
          aria-label="Add a lorebook by name"
          placeholder="Add by name or id"
          value={typed}
          onChange={setTyped}
          onBlur={addTyped}
          onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && addTyped()}
        />
        <Menu
          align="end"
          onOpenChange={countOpening}
          items={choices}
          trigger={
            <Button>
              Link a book <ChevronDown size={14} aria-hidden />
            </Button>
          }
        />
      </div>
    </Group>
  );
}
