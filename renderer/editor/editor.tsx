import { memo, type ReactElement, useLayoutEffect } from "react";
import { FIELD_LABELS } from "../../shared/persona/body-fields.ts";
import { OrganiseBar } from "../shelf/organise-bar.tsx";
import { useShelf } from "../shelf/shelf-store.ts";
import { Blocks } from "./blocks/blocks.tsx";
import { useDraft } from "./draft-store.ts";
import styles from "./editor.module.css";
import { focusField, returnToField } from "./field-focus.ts";
import { Colours } from "./fields/colours.tsx";
import { Credits } from "./fields/credits.tsx";
import { Header } from "./fields/header.tsx";
import { HiddenFields } from "./fields/hidden-fields.tsx";
import { Identity } from "./fields/identity.tsx";
import { Source } from "./fields/kept-for-source.tsx";
import { Placement } from "./fields/placement.tsx";
import { DetailsSwitch } from "./fields/sending-switches.tsx";
import { Sections, Text } from "./fields/writing.tsx";
import { PerPersona } from "./per-persona.tsx";
import { StatusBar } from "./status-bar.tsx";

function OwnSource(): ReactElement | null {
  const id = useDraft(({ id, stored }) => stored?.source && id);
  return id ? <Source key={id} id={id} /> : null;
}

/** A persona opens at its top, or at the field that the caret was in. A new one opens at its name. */
function Arrival(): null {
  useLayoutEffect(() => {
    document.querySelector("[data-editor] [data-page]")?.scrollTo(0, 0);
    const isNew = !useDraft.getState().draft?.body.name && !useShelf.getState().isBrowsing;
    if (isNew) focusField(FIELD_LABELS.name);
    else returnToField();
  }, []);
  return null;
}

/** Each control reads its own field, so neither a keystroke nor another persona renders the page as a whole. */
export const Editor = memo(function Editor(): ReactElement {
  const isReadOnly = useDraft(({ stored }) => stored?.readOnly);
  return (
    <section className={styles.editor} aria-label="Editor" data-editor>
      <div className={styles.scroller} data-page tabIndex={isReadOnly ? 0 : undefined}>
        <fieldset className={styles.page} disabled={isReadOnly} role="none">
          <Header>
            <OrganiseBar />
          </Header>
          <Text />
          <Sections />
          <Blocks />
          <Identity />
          <DetailsSwitch />
          <Colours />
          <Placement />
          <Credits />
          <OwnSource />
          <HiddenFields />
        </fieldset>
      </div>
      <StatusBar />
      <PerPersona>{() => <Arrival />}</PerPersona>
    </section>
  );
});
