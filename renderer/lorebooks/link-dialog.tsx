import { difference, union, unionBy } from "es-toolkit";
import { Search } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import type { ListedLorebook } from "../../shared/ipc/lorebooks.ts";
import { displayName, formatNumber } from "../../shared/library/wording.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextInput } from "../ui/inputs.tsx";
import { Notice } from "../ui/notice.tsx";
import { attempt } from "../ui/toast.ts";
import { Checkbox } from "../ui/toggles.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { relink } from "./lorebook-actions.ts";
import styles from "./lorebooks.module.css";

const MOST_LISTED = 100;

interface LinkDialogProps {
  id: string;
  users: ListedLorebook["usedBy"];
  onClose: () => void;
}

export function LinkDialog({ id, users, onClose }: LinkDialogProps): ReactElement {
  const [linked] = useState(() => users.map((user) => user.id));
  const [ticked, setTicked] = useState(linked);
  const [search, setSearch] = useState("");
  const [isBusy, setBusy] = useState(false);
  const { value: page, error } = useAnswer(
    useCallback(() => invoke("shelf.page", { query: { search }, offset: 0, limit: MOST_LISTED }), [search]),
  );
  const found = page?.rows ?? [];
  const distinctions = new Map(found.map((row) => [row.id, row.distinction]));
  const listed = unionBy(search ? [] : users.slice(0, MOST_LISTED), found, (persona) => persona.id);
  const change = { link: difference(ticked, linked), unlink: difference(linked, ticked) };

  async function apply(): Promise<void> {
    setBusy(true);
    await attempt(() => relink(id, change).then(onClose));
    setBusy(false);
  }

  const footer = (
    <>
      <Button
        variant="ghost"
        className={styles.aside}
        disabled={!page?.total}
        onClick={() => attempt(async () => setTicked(union(ticked, await invoke("shelf.ids", { search }))))}
      >
        Tick all {page?.total ? formatNumber(page.total) : ""}
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        busy={isBusy}
        disabled={!change.link.length && !change.unlink.length}
        onClick={apply}
      >
        Apply
      </Button>
    </>
  );
  return (
    <Dialog
      title="Link to personas"
      description="To link one variant alone, choose it on that persona's Lore tab."
      footer={footer}
      onClose={onClose}
    >
      <div className={styles.stack}>
        <TextInput
          autoFocus
          type="search"
          icon={Search}
          aria-label="Search personas"
          placeholder="Search"
          value={search}
          onChange={setSearch}
        />
        {error && <Notice tone="danger">{error}</Notice>}
        <div className={styles.personas}>
          {listed.map((persona) => (
            <Checkbox
              key={persona.id}
              label={<bdi>{displayName(persona.name)}</bdi>}
              hint={distinctions.get(persona.id)}
              checked={ticked.includes(persona.id)}
              onChange={(isOn) =>
                setTicked(isOn ? [...ticked, persona.id] : difference(ticked, [persona.id]))
              }
            />
          ))}
          {page?.total === 0 && (
            <p className={styles.note}>{search ? "No persona matches." : "There is no persona yet."}</p>
          )}
          {page && page.total > MOST_LISTED && <p className={styles.note}>Search to find the others.</p>}
        </div>
      </div>
    </Dialog>
  );
}
