import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import styles from "./button.module.css";
import { classNames } from "./class-names.ts";
import { Spinner } from "./meter.tsx";
import { Tooltip } from "./tooltip.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "sm" | "md";
  icon?: LucideIcon;
  /** Shows a spinner and ignores clicks, but keeps the keyboard focus. */
  busy?: boolean;
  /** A double click, or a key that is held down, counts as one press. */
  actsOnce?: boolean;
}

export function Button({
  variant = "secondary",
  size = "md",
  icon: Icon,
  busy,
  actsOnce,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={classNames(styles.button, styles[variant], styles[size], className)}
      aria-disabled={busy || undefined}
      onClick={(event) =>
        busy || (actsOnce && event.detail > 1) ? event.preventDefault() : onClick?.(event)
      }
      onKeyDown={(event) => actsOnce && event.repeat && event.key === "Enter" && event.preventDefault()}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon size={size === "sm" ? 14 : 16} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
}

export function IconButton({ label, variant = "ghost", className, ...rest }: IconButtonProps): ReactElement {
  return (
    <Tooltip text={label}>
      <Button
        aria-label={label}
        variant={variant}
        className={classNames(styles.square, className)}
        {...rest}
      />
    </Tooltip>
  );
}
