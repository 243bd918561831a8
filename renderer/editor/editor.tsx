import { memo, type ReactElement, useLayoutEffect } from "react";
import { OrganiseBar } from "../shelf/organise-bar.tsx";
import { Blocks } from "./blocks/blocks.tsx";
import { useDraft } from "./draft-store.ts";
import styles from "./editor.module.css";
import { returnToField } from "./field-focus.ts";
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

/** A persona opens at its top, or at the field that the caret was in. */
function Arrival(): null {
  useLayoutEffect(() => {
    document.querySelector("[data-editor] [data-page]")?.scrollTo(0, 0);
    returnToField();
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
          <PerPersona>
            <Header>
              <OrganiseBar />
            </Header>
          </PerPersona>
          <Text />
          <Sections />
          <PerPersona>
            <Blocks />
          </PerPersona>
          <Identity />
          <DetailsSwitch />
          <Colours />
          <Placement />
          <Credits />
          <OwnSource />
          <HiddenFields />
        </fieldset>
      </div>
      <PerPersona>
        <StatusBar />
        <Arrival />
      </PerPersona>
    </section>
  );
});
