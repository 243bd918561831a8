import { createContext, type ReactElement, type ReactNode, useContext } from "react";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import cards from "../board-cards.module.css";

/** What each kind of destination is given. */
export interface DestinationProps {
  text: string;
  /** The persona as `variant` shows it. */
  draft: PersonaDraft;
  variant: string | undefined;
}

/** Writes the text as one undo step, and says where it went. */
export type Put = () => string | Promise<string>;

/** Ties a destination's form to the dialog's button. */
export const PutContext = createContext<{ formId?: string; submit?: (put: Put) => void }>({});

export function PutForm({ put, children }: { put: Put; children: ReactNode }): ReactElement {
  const { formId, submit } = useContext(PutContext);
  return (
    <form
      id={formId}
      className={cards.review}
      onSubmit={(event) => {
        event.preventDefault();
        submit?.(put);
      }}
    >
      {children}
    </form>
  );
}
