import { Fragment, type ReactElement, type ReactNode } from "react";
import { useDraft } from "./draft-store.ts";

/** The editor stays as the next persona opens. What is in here has state of its own, and starts afresh. */
export function PerPersona({ children }: { children: ReactNode }): ReactElement {
  return <Fragment key={useDraft(({ id }) => id)}>{children}</Fragment>;
}
