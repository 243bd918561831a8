import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { classNames } from "./class-names.ts";
import styles from "./notice.module.css";

export type Tone = "info" | "success" | "warning" | "danger";

const TONE_ICONS: Record<Tone, LucideIcon> = {
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

export function ToneIcon({ tone }: { tone: Tone }): ReactElement {
  const Icon = TONE_ICONS[tone];
  return <Icon size={16} className={classNames(styles.icon, styles[tone])} aria-hidden />;
}

interface NoticeProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, className, children }: NoticeProps): ReactElement {
  return (
    <div
      className={classNames(styles.notice, styles[tone], className)}
      role={tone === "danger" ? "alert" : undefined}
    >
      <ToneIcon tone={tone} />
      <div className={styles.content}>
        <div className={styles.text}>
          {title && <strong>{title}</strong>}
          {children}
        </div>
        {action && <div className={styles.action}>{action}</div>}
      </div>
    </div>
  );
}

export function Badge({
  tone = "info",
  title,
  children,
}: {
  tone?: Tone | "accent";
  title?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <span className={classNames(styles.badge, styles[tone])} title={title}>
      <span>{children}</span>
    </span>
  );
}
