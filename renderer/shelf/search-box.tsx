import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useRef } from "react";
import { useCommand } from "../actions/commands.ts";
import { TextInput } from "../ui/inputs.tsx";
import { attempt } from "../ui/toast.ts";
import { LIST_ID } from "./persona-list.tsx";
import { selectOpenOnly, step } from "./selection.ts";
import styles from "./shelf.module.css";
import { useShelf } from "./shelf-store.ts";

function onKeyDown(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  document.getElementById(LIST_ID)?.focus();
  void attempt(() => step(Number.NEGATIVE_INFINITY));
}

/** A selection ends here, so that no action reaches personas that the search hides. */
function searchFor(search: string): void {
  if (useShelf.getState().selectedIds.length > 1) selectOpenOnly();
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
