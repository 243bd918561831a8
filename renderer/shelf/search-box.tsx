import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useRef } from "react";
import { useCommand } from "../actions/commands.ts";
import { TextInput } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import { LIST_ID } from "./persona-list.tsx";
import { type Gesture, pick, selectOpenOnly } from "./selection.ts";
import styles from "./shelf.module.css";
import { shelfIds } from "./shelf-rows.ts";
import { isInGallery, useShelf } from "./shelf-store.ts";

/** With no match the caret stays, as the next key is likely to mend the search. */
async function openFirstMatch(gesture: Gesture): Promise<void> {
  const { search } = useShelf.getState();
  const [first] = await shelfIds();
  if (!first || search !== useShelf.getState().search) return;
  await pick(first, gesture);
  document.getElementById(LIST_ID)?.focus();
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  void attempt(() => openFirstMatch(isInGallery() ? "select" : "open"));
}

/** A selection ends here, so that no action reaches personas that the search hides. */
function searchFor(search: string): void {
  if (useShelf.getState().selectedIds.length) selectOpenOnly();
  useShelf.setState({ search });
}

export function SearchBox(): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const search = useShelf((state) => state.search);
  useCommand("search", () => {
    input.current?.focus();
    input.current?.select();
  });
  return (
    <TextInput
      ref={input}
      type="search"
      icon={Search}
      aria-label="Search personas"
      placeholder="Search"
      spellCheck={false}
      className={styles.search}
      value={search}
      onChange={searchFor}
      onKeyDown={onKeyDown}
    />
  );
}
