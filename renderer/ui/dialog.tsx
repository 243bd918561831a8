import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { Button } from "./button.tsx";
import { classNames } from "./class-names.ts";
import styles from "./dialog.module.css";

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** 420, 560, 820 or 1180 pixels wide, and never wider than the window. */
  size?: "sm" | "md" | "lg" | "xl";
  /** Buttons, the main one last. */
  footer?: ReactNode;
  /** No header and no padding: the content draws everything, and the title is only announced. */
  bare?: boolean;
  className?: string;
  onClose: () => void;
  children?: ReactNode;
}

/** What should have the focus back. A menu item is gone by then, so its menu's button stands in. */
function currentOpener(): Element | null {
  const menuButtonId = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return menuButtonId ? document.getElementById(menuButtonId) : document.activeElement;
}

/** What opened the first of several dialogs that replace one another. */
let firstOpener: Element | null = null;

function noteOpener(): Element | null {
  const opener = currentOpener();
  if (!document.querySelector("[aria-modal]")) firstOpener = opener;
  return opener;
}

function returnFocus(opener: Element | null): void {
  for (const candidate of [opener, firstOpener]) {
    if (candidate instanceof HTMLElement && document.activeElement === document.body) candidate.focus();
  }
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  size = "md",
  footer,
  bare,
  className,
  onClose,
  children,
}: DialogProps): ReactElement {
  const [opener] = useState(noteOpener);
  const body = useRef<HTMLDivElement>(null);
  // A double click on what opens the dialog would close it again.
  const isSecondClick = useRef(false);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay
          className={styles.overlay}
          onMouseDown={({ detail }) => {
            isSecondClick.current = detail > 1;
          }}
        >
          <Radix.Content
            aria-modal
            className={classNames(styles.dialog, styles[size], className)}
            {...(!description && { "aria-describedby": undefined })}
            onOpenAutoFocus={(event) => {
              if (bare) return;
              event.preventDefault();
              body.current?.focus({ focusVisible: false });
            }}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              returnFocus(opener);
            }}
            onInteractOutside={(event) => {
              if (
                isSecondClick.current ||
                (event.target instanceof Element && event.target.closest("[data-toasts]"))
              )
                event.preventDefault();
            }}
          >
            <header className={bare ? "visually-hidden" : styles.header}>
              <Radix.Title className={styles.title}>{title}</Radix.Title>
              {description && (
                <Radix.Description className={styles.description}>{description}</Radix.Description>
              )}
            </header>
            {bare ? (
              children
            ) : (
              // It scrolls, so the keyboard must reach it.
              <div ref={body} className={styles.body} tabIndex={children ? 0 : -1}>
                {children}
              </div>
            )}
            {footer && <footer className={styles.footer}>{footer}</footer>}
            {!bare && (
              <Button
                className={styles.close}
                variant="ghost"
                icon={X}
                aria-label="Close"
                onClick={onClose}
              />
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
