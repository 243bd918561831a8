import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import styles from "./floating.module.css";

export const TooltipProvider = Radix.Provider;

export function Tooltip({ text, children }: { text: ReactNode; children: ReactElement }): ReactElement {
  return (
    <Radix.Root disableHoverableContent>
      <Radix.Trigger
        asChild
        // Focus that a dialog or menu hands over is no request for help, and a tooltip would swallow Escape.
        onFocus={(event) => {
          if (!event.relatedTarget || event.currentTarget.closest("[role=dialog]")) event.preventDefault();
        }}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.tooltip} sideOffset={6} collisionPadding={8}>
          {text}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
