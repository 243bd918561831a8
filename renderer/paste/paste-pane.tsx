import { ClipboardPaste, Pencil, Plus } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { lensOfSite } from "../../shared/lenses/platform-fields.ts";
import type { Site } from "../../shared/lenses/site.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { editDraft, useDraft } from "../editor/draft-store.ts";
import { setLens } from "../shelf/shelf-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Select } from "../ui/inputs.tsx";
import { Segmented } from "../ui/tabs.tsx";
import { attempt } from "../ui/toast.ts";
import { Switch } from "../ui/toggles.tsx";
import { onWindowFocus } from "../ui/window-focus.ts";
import styles from "./paste.module.css";
import { PasteCopy } from "./paste-copy.tsx";
import { SiteDialog } from "./site-dialog.tsx";
import { loadSites, saveSite, useSite, useSites } from "./sites-store.ts";

const LAYOUTS = [
  { value: "prose", label: "Prose" },
  { value: "lines", label: "Lines" },
  { value: "brackets", label: "Brackets" },
] as const;

function Options({ site }: { site: Site }): ReactElement {
  const sendsDetails = useDraft(({ draft }) => draft?.sendsDetails ?? false);
  const hasDetails = useDraft(({ draft }) =>
    isFilled([{ ...draft?.body.identity, tagline: "" }, draft?.body.traits]),
  );
  const change = (changes: Partial<Site>): void => void attempt(() => saveSite({ ...site, ...changes }));
  return (
    <>
      <Segmented
        label="Layout"
        className={styles.layouts}
        options={LAYOUTS}
        value={site.layout}
        onChange={(layout) => change({ layout })}
      />
      <Switch
        label="Spell out name and pronouns"
        checked={site.macros === "spelled-out"}
        onChange={(isOn) => change({ macros: isOn ? "spelled-out" : "kept" })}
      />
      {hasDetails && (
        <Switch
          label="Include age and other details"
          checked={sendsDetails}
          onChange={(isOn) => editDraft((draft) => ({ ...draft, sendsDetails: isOn }))}
        />
      )}
    </>
  );
}

export default function PastePane({ id }: { id: string }): ReactElement | null {
  const { sites } = useSites();
  const site = useSite();
  const [editing, setEditing] = useState<{ site?: Site }>();
  useEffect(() => {
    const load = (): void => void attempt(loadSites);
    load();
    // The command line may have changed them.
    return onWindowFocus(load);
  }, []);
  if (!sites) return null;
  return (
    <section className={styles.pane} aria-label="Text to paste">
      {site ? (
        <>
          <div className={styles.sites}>
            <Select
              aria-label="Site"
              options={sites.map(({ id, name }) => ({ value: id, label: name }))}
              value={site.id}
              onChange={(chosen) => setLens(lensOfSite(chosen))}
            />
            <IconButton icon={Pencil} label="Change the site" onClick={() => setEditing({ site })} />
            <IconButton icon={Plus} label="Add a site" onClick={() => setEditing({})} />
          </div>
          <Options site={site} />
          <PasteCopy key={`${id} ${site.id}`} id={id} site={site} />
        </>
      ) : (
        <EmptyState
          icon={ClipboardPaste}
          title="For sites with only a box"
          actions={<Button onClick={() => setEditing({})}>Add a site</Button>}
        >
          Name a site and say how much its box takes. You get text to paste there, and see when your last copy
          is behind.
        </EmptyState>
      )}
      {editing && <SiteDialog site={editing.site} onClose={() => setEditing(undefined)} />}
    </section>
  );
}
