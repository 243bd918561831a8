import { LoaderCircle } from "lucide-react";
import type { ReactElement } from "react";
import { formatNumber } from "../../shared/library/wording.ts";
import styles from "./meter.module.css";

interface GaugeProps {
  label: string;
  value: number;
  max: number;
  /** The figure in words, such as "3 of 8". */
  text?: string;
}

function Gauge({
  role,
  label,
  value,
  max,
  text,
}: GaugeProps & { role: "meter" | "progressbar" }): ReactElement {
  const aria = {
    role,
    "aria-label": label,
    "aria-valuenow": value,
    "aria-valuemin": 0,
    "aria-valuemax": max,
    "aria-valuetext": text,
  };
  return (
    <div className={styles.gauge}>
      <div className={styles.caption}>
        <span>{label}</span>
        <span>{text}</span>
      </div>
      <div className={styles.track} {...aria}>
        <div className={styles.fill} style={{ width: `${max ? Math.min(1, value / max) * 100 : 0}%` }} />
      </div>
    </div>
  );
}

/** How much of an allowance is used. */
export function Meter(props: GaugeProps): ReactElement {
  return <Gauge role="meter" {...props} />;
}

/** A text's size against its limit, with how much is left or over. */
export function SizeMeter({
  used,
  limit,
  unit,
}: {
  used: number;
  limit: number;
  unit: string;
}): ReactElement {
  return (
    <Meter
      label={`${formatNumber(used)} of ${formatNumber(limit)} ${unit}`}
      value={used}
      max={limit}
      text={`${formatNumber(Math.abs(limit - used))} ${used > limit ? "over" : "left"}`}
    />
  );
}

/** How far a job has come. */
export function Progress(props: GaugeProps): ReactElement {
  return <Gauge role="progressbar" {...props} />;
}

export function Spinner({ size = 15 }: { size?: number }): ReactElement {
  return <LoaderCircle size={size} className={styles.spinner} aria-hidden />;
}
