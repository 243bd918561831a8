import { capitalize, groupBy } from "es-toolkit";
import { RadioGroup } from "radix-ui";
import type { ReactElement } from "react";
import { listed } from "../../../shared/lenses/fates.ts";
import {
  ALL_STOPS,
  DEFAULT_DEPTH,
  injectionsForProfile,
  LENSES,
  type Lens,
  type Stop,
} from "../../../shared/lenses/platform-fields.ts";
import { FIELD_LABELS } from "../../../shared/persona/body-fields.ts";
import { ROLES } from "../../../shared/persona/persona.ts";
import { Button } from "../../ui/button.tsx";
import { Field, Select, TextInput } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/notice.tsx";
import { editField } from "../draft-store.ts";
import { useField, useLens } from "../use-field.ts";
import styles from "./fields.module.css";
import { Group, InLens, TextField } from "./group.tsx";

const MAX_DEPTH = 9999;
const ROLE_OPTIONS = ROLES.map((role) => ({ value: role, label: capitalize(role) }));
/** The apps that have the same placements share a row. */
const APPS_BY_STOPS = Object.values(
  groupBy(
    LENSES.filter(({ id, stops }) => id !== "full" && stops.length),
    ({ stops }) => stops.map(({ id }) => id).join(),
  ),
);

function Depth(): ReactElement {
  const path = "chatInjection.depth";
  const depth = useField(path);
  const edit = (text: string): void =>
    editField(path, text ? Math.min(MAX_DEPTH, Math.abs(Math.trunc(Number(text)))) : undefined, path);
  return (
    <InLens path={path}>
      <Field label={FIELD_LABELS[path]} hint="Messages from the end of the chat">
        <TextInput
          type="number"
          min={0}
          max={MAX_DEPTH}
          value={String(depth ?? "")}
          placeholder={String(DEFAULT_DEPTH)}
          onChange={edit}
        />
      </Field>
    </InLens>
  );
}

function Role(): ReactElement {
  const path = "chatInjection.role";
  const role = useField(path) ?? ROLES[0];
  return (
    <InLens path={path}>
      <Field label={FIELD_LABELS[path]} hint="Whose message it is">
        <Select value={role} options={ROLE_OPTIONS} onChange={(chosen) => editField(path, chosen)} />
      </Field>
    </InLens>
  );
}

function Stops({ stops }: { stops: readonly Stop[] }): ReactElement[] {
  return stops.map(({ id, label, where }) => (
    <RadioGroup.Item key={id} value={id} title={where} className={styles.pill}>
      {label}
    </RadioGroup.Item>
  ));
}

function AppStops({ lenses }: { lenses: Lens[] }): ReactElement {
  return (
    <fieldset>
      <legend className={styles.caption}>{listed(lenses.map(({ label }) => label))}</legend>
      <div className={styles.wrap}>
        <Stops stops={lenses[0]?.stops ?? []} />
      </div>
    </fieldset>
  );
}

export function Placement(): ReactElement | null {
  const path = "chatInjection.position";
  const lens = useLens();
  const position = useField(path);
  const stops = injectionsForProfile(lens.id);
  if (!stops.length && !position) return null;

  const chosen = position || lens.defaultStop;
  const apps = APPS_BY_STOPS.filter(([first]) => first?.stops.some((own) => stops.includes(own)));
  const stop = stops.find(({ id }) => id === chosen);
  const foreignLabel = ALL_STOPS.find(({ id }) => id === position)?.label ?? position;
  const reset = position && (
    <Button size="sm" variant="ghost" onClick={() => editField(path, "")}>
      Use the default
    </Button>
  );
  return (
    <Group
      title="Placement in the prompt"
      holds={["chatInjection.depth", "chatInjection.role"]}
      marks={path}
      action={reset}
    >
      <div className={styles.stack} data-field={path}>
        <RadioGroup.Root
          className={apps.length > 1 ? styles.stops : styles.wrap}
          aria-label={FIELD_LABELS[path]}
          value={chosen}
          onValueChange={(id) => editField(path, id)}
        >
          {apps.length > 1 ? (
            apps.map((lenses) => <AppStops key={lenses[0]?.id} lenses={lenses} />)
          ) : (
            <Stops stops={stops} />
          )}
          {position && !stop && (
            <RadioGroup.Item value={position} disabled className={styles.pill}>
              {foreignLabel} · will not travel
            </RadioGroup.Item>
          )}
        </RadioGroup.Root>
        <p className={styles.note}>
          {stop
            ? `${stop.where}${position ? "" : ", unless you choose otherwise"}.`
            : `“${foreignLabel}” is another app's placement. It stays with the persona until you choose one here.`}
        </p>
      </div>
      <div className={styles.columns}>
        {stop?.inputs.includes("depth") && <Depth />}
        {stop?.inputs.includes("role") && <Role />}
      </div>
      <TextField
        path="chatInjection.wrapper"
        placeholder="About {{user}}:"
        hint="A line sent ahead of the persona"
      />
      {lens.placementNote && <Notice>{lens.placementNote}</Notice>}
    </Group>
  );
}
