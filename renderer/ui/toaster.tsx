import { X } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { Button } from "./button.tsx";
import { ToneIcon } from "./notice.tsx";
import { attempt, dismissToast, type Toast, useToasts } from "./toast.ts";
import styles from "./toaster.module.css";

function ToastCard({ id, message, tone, action }: Toast): ReactElement {
  const [isHeld, setHeld] = useState(false);
  const lifetime = action || tone !== "success" ? 12_000 : 5000;
  useEffect(() => {
    if (isHeld) return;
    const timer = setTimeout(() => dismissToast(id), lifetime);
    return () => clearTimeout(timer);
  }, [id, isHeld, lifetime]);

  return (
    <li
      className={styles.toast}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <ToneIcon tone={tone} />
      <p role={tone === "danger" ? "alert" : undefined}>{message}</p>
      {action && (
        <Button
          size="sm"
          onClick={() => {
            dismissToast(id);
            void attempt(action.run);
          }}
        >
          {action.label}
        </Button>
      )}
      <Button size="sm" variant="ghost" icon={X} aria-label="Dismiss" onClick={() => dismissToast(id)} />
    </li>
  );
}

export function Toaster(): ReactElement {
  const toasts = useToasts();
  return (
    <section aria-label="Notifications" aria-live="polite" data-toasts>
      <ul className={styles.toasts}>
        {toasts.map((shown) => (
          <ToastCard key={shown.id} {...shown} />
        ))}
      </ul>
    </section>
  );
}
