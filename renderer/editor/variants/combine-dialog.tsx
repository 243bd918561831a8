import { uniq } from "es-toolkit";
import { Users } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import type { LoadedPersona } from "../../../shared/ipc/library.ts";
import { countOf, displayName } from "../../../shared/library/wording.ts";
import { withAsVariant } from "../../../shared/persona/combine.ts";
import { freeName, isSameName } from "../../../shared/persona/named.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { isMature } from "../../../shared/persona/rating.ts";
import { BASE_NAME, nameProblem } from "../../../shared/persona/variants.ts";
import { undoably } from "../../actions/undoably.ts";
import { invoke } from "../../bridge.ts";
import { saveAll } from "../../documents/unsaved.ts";
import { ChangeCard } from "../../history/change-card.tsx";
import { RowPortrait } from "../../shelf/row-portrait.tsx";
import { closeDialog, openPersona } from "../../shelf/shelf-store.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { Badge, Notice } from "../../ui/notice.tsx";
import { attempt, toast } from "../../ui/toast.ts";
import { Checkbox } from "../../ui/toggles.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import styles from "./combine-dialog.module.css";
import { differencesOf } from "./differences.ts";
import { DifferenceLegend } from "./override-mark.tsx";

const MOST_AT_ONCE = 50;
const LONGEST_SUGGESTED_NAME = 40;

const load = (id: string): Promise<LoadedPersona> => invoke("persona.load", { id });

async function namesakesOf(id: string): Promise<string[]> {
  const { name } = (await load(id)).draft.body;
  const { rows } = await invoke("shelf.page", {
    query: { search: name, scope: { kind: "all" }, sort: "name" },
    offset: 0,
    limit: 500,
  });
  return uniq([id, ...rows.filter((row) => isSameName(row.name, name)).map((row) => row.id)]);
}

/** One persona stands for all of its name. */
async function candidates(ids: string[]): Promise<LoadedPersona[]> {
  await saveAll();
  const [only, ...others] = ids;
  if (others.length >= MOST_AT_ONCE) throw new Error(`Select at most ${countOf(MOST_AT_ONCE)} at a time.`);
  const all = only && !others.length ? await namesakesOf(only) : ids;
  return Promise.all(all.slice(0, MOST_AT_ONCE).map(load));
}

/** By persona, the first thing that tells it from the base. */
function suggestedNames(base: PersonaDraft, others: LoadedPersona[]): Record<string, string> {
  const taken = [BASE_NAME, ...(base.variants ?? []).map(({ name }) => name)];
  const ownOf = ({ body }: PersonaDraft): (string | undefined)[] => [
    body.name,
    body.identity?.tagline,
    body.brief,
  ];
  return Object.fromEntries(
    others.map(({ id, draft, folder }) => {
      const telling = [...ownOf(draft), folder].find(
        (text) => text?.trim() && text.length <= LONGEST_SUGGESTED_NAME && !ownOf(base).includes(text),
      );
      const name = freeName(telling?.trim() ?? "Variant", taken);
      taken.push(name);
      return [id, name];
    }),
  );
}

function Preview({ base, other }: { base: PersonaDraft; other: PersonaDraft }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { draft, variantOf } = withAsVariant(base, other, "", () => crypto.randomUUID());
  const changes = differencesOf(draft, variantOf.get("") ?? "");
  if (!changes.length) return <p className={styles.note}>Nothing differs from the base.</p>;
  return (
    <details className={styles.preview} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Differs in: {changes.map(({ label }) => label).join(", ")}</summary>
      {isOpen &&
        changes.map((change, index) => (
          <ChangeCard
            key={String(index)}
            change={change}
            sides={["Base", "Variant"]}
            isMature={isMature(base.body) || isMature(other.body)}
          />
        ))}
    </details>
  );
}

function Who({ draft: { body, crop, variants } }: LoadedPersona): ReactElement {
  const persona = {
    name: body.name,
    portrait: body.media?.portrait?.ref,
    crop,
    color: body.presentation?.signatureColor,
    mature: isMature(body),
  };
  return (
    <span className={styles.who}>
      <RowPortrait persona={persona} width={38} />
      <span>
        <strong dir="auto">{displayName(body.name)}</strong>
        <span dir="auto" className={styles.note}>
          {variants && `With ${countOf(variants.length, "variant")} · `}
          {body.identity?.tagline || body.brief || body.content.slice(0, 120)}
        </span>
      </span>
    </span>
  );
}

function Combine({ personas, first }: { personas: LoadedPersona[]; first: LoadedPersona }): ReactElement {
  const [base, setBase] = useState(first);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [isBusy, setBusy] = useState(false);
  const rest = personas.filter((persona) => persona !== base);
  const names = { ...suggestedNames(base.draft, rest), ...typed };
  const others = rest
    .filter(({ id }) => !leftOut.includes(id))
    .map(({ id }) => ({ id, name: names[id] ?? "" }));

  function problemOf(id: string): string | undefined {
    const name = names[id] ?? "";
    const isTwin = others.some((other) => other.id !== id && isSameName(other.name, name));
    return nameProblem(base.draft, name) ?? (isTwin ? "Another one has this name." : undefined);
  }

  async function combine(): Promise<void> {
    setBusy(true);
    await attempt(async () => {
      await undoably({
        name: "turning them into variants",
        ids: [base, ...others].map(({ id }) => id),
        run: () => invoke("variants.combine", { id: base.id, others }),
      });
      closeDialog();
      openPersona(base.id, { isBrowsing: true });
      toast(`${displayName(base.draft.body.name)} has ${countOf(others.length, "new variant")}.`);
    });
    setBusy(false);
  }

  const footer = (
    <>
      <DifferenceLegend />
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        variant="primary"
        busy={isBusy}
        disabled={!others.length || others.some(({ id }) => problemOf(id))}
        onClick={combine}
      >
        Make {countOf(others.length, "variant")}
      </Button>
    </>
  );
  return (
    <Dialog
      size="lg"
      title="Turn into variants"
      description="Each keeps what differs from the base, and its links. Its own row goes to the trash, and a variant can be split off again."
      footer={footer}
      onClose={closeDialog}
    >
      <ul className={styles.personas}>
        <li className={styles.base}>
          <Who {...base} />
          <Badge tone="accent">The base</Badge>
        </li>
        {rest.map((persona) => {
          const { id } = persona;
          const isIn = !leftOut.includes(id);
          return (
            <li key={id}>
              <Checkbox
                label={<Who {...persona} />}
                checked={isIn}
                onChange={() => setLeftOut(isIn ? [...leftOut, id] : leftOut.filter((other) => other !== id))}
              />
              {isIn && (
                <>
                  <Button size="sm" variant="ghost" onClick={() => setBase(persona)}>
                    Make this the base
                  </Button>
                  <Field label="Variant's name" className={styles.name} error={problemOf(id)}>
                    <TextInput
                      value={names[id] ?? ""}
                      onChange={(name) => setTyped({ ...typed, [id]: name })}
                    />
                  </Field>
                  <Preview base={base.draft} other={persona.draft} />
                </>
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}

export function CombineDialog({ ids }: { ids: string[] }): ReactElement | null {
  const { value: personas, error } = useAnswer(useCallback(() => candidates(ids), [ids]));
  const [first, second] = personas ?? [];
  if (personas && first && second) return <Combine personas={personas} first={first} />;
  if (!personas && !error) return null;
  return (
    <Dialog title="Turn into variants" onClose={closeDialog}>
      {error ? (
        <Notice tone="danger">{error}</Notice>
      ) : (
        <EmptyState icon={Users} title="No other persona has this name">
          To combine personas with different names, select them on the shelf, and choose “Turn into variants”
          from their menu.
        </EmptyState>
      )}
    </Dialog>
  );
}
