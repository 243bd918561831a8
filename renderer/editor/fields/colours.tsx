import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { FIELD_LABELS } from "../../../shared/persona/body-fields.ts";
import type { Swatch } from "../../../shared/persona/persona.ts";
import { toHex } from "../../ui/accent.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { parseColor } from "../../ui/css-color.ts";
import { Field, TextInput } from "../../ui/inputs.tsx";
import { editField } from "../draft-store.ts";
import { ImageUrl } from "../portrait/image-url.tsx";
import { SuggestedPalette } from "../portrait/suggested-palette.tsx";
import { useField } from "../use-field.ts";
import styles from "./fields.module.css";
import { Group, InLens } from "./group.tsx";

const GREY = "#888888";

function ColourWell({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (hex: string) => void;
}): ReactElement {
  const color = parseColor(value);
  return (
    <input
      type="color"
      className={styles.well}
      aria-label={label}
      data-empty={!color}
      value={color ? toHex(color) : GREY}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

function SignatureColour(): ReactElement {
  const path = "presentation.signatureColor";
  const value = useField(path) ?? "";
  const edit = (text: string): void => editField(path, text, path);
  const hint =
    value && !parseColor(value)
      ? "This is not a colour that the studio can show. It is kept as typed."
      : undefined;
  return (
    <Field label={FIELD_LABELS[path]} hint={hint}>
      <div className={styles.wrap}>
        <ColourWell label="Pick the accent" value={value} onChange={edit} />
        <TextInput
          className={styles.hex}
          value={value}
          placeholder="#rrggbb"
          spellCheck={false}
          onChange={edit}
        />
        <SuggestedPalette />
      </div>
    </Field>
  );
}

function Palette(): ReactElement {
  const path = "presentation.colors";
  const swatches = useField(path) ?? [];
  function edit(index: number, key: keyof Swatch, text: string): void {
    const { [key]: _before, ...others } = swatches[index] ?? {};
    const swatch = { hex: "", ...others, ...(text && { [key]: text }) };
    editField(path, swatches.with(index, swatch), `${path} ${index} ${key}`);
  }
  return (
    <fieldset className={styles.stack}>
      <legend className={styles.caption}>{FIELD_LABELS[path]}</legend>
      {swatches.map(({ hex, label = "", name = "" }, index) => {
        const swatch = `swatch ${index + 1}`;
        return (
          <div key={swatch} className={styles.row}>
            <ColourWell label={`Pick ${swatch}`} value={hex} onChange={(text) => edit(index, "hex", text)} />
            <TextInput
              className={styles.hex}
              aria-label={`Code of ${swatch}`}
              value={hex}
              spellCheck={false}
              onChange={(text) => edit(index, "hex", text)}
            />
            <TextInput
              aria-label={`Use of ${swatch}`}
              placeholder="Eyes, hair…"
              value={label}
              onChange={(text) => edit(index, "label", text)}
            />
            <TextInput
              aria-label={`Shade of ${swatch}`}
              placeholder="Shade"
              value={name}
              onChange={(text) => edit(index, "name", text)}
            />
            <IconButton
              icon={X}
              size="sm"
              label={`Remove ${swatch}`}
              onClick={() => editField(path, swatches.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <div>
        <Button size="sm" icon={Plus} onClick={() => editField(path, [...swatches, { hex: GREY }])}>
          Add a swatch
        </Button>
      </div>
    </fieldset>
  );
}

export function Colours(): ReactElement {
  return (
    <Group
      title="Colours and picture"
      paths={["presentation.signatureColor", "presentation.colors", "presentation.imageUrl"]}
    >
      <InLens path="presentation.signatureColor">
        <SignatureColour />
      </InLens>
      <InLens path="presentation.colors">
        <Palette />
      </InLens>
      <InLens path="presentation.imageUrl">
        <ImageUrl />
      </InLens>
    </Group>
  );
}
