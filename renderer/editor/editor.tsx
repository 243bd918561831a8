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
import { StatusBar } from "./status-bar.tsx";

/** Each control reads its own field, so a keystroke never renders the page as a whole. */
export const Editor = memo(function Editor({ id }: { id: string }): ReactElement {
  const isReadOnly = useDraft(({ stored }) => stored?.readOnly);
  const hasSource = useDraft(({ stored }) => stored?.source !== undefined);
  useLayoutEffect(returnToField, []);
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
          {hasSource && <Source id={id} />}
          <HiddenFields />
        </fieldset>
      </div>
      <StatusBar />
    </section>
  );
});
