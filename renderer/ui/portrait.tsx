import { UserRound } from "lucide-react";
import { type CSSProperties, type ReactElement, useState } from "react";
import { classNames } from "./class-names.ts";
import styles from "./portrait.module.css";

interface PortraitProps {
  name: string;
  src?: string;
  /** Tints the initial that stands in for a missing picture. */
  color?: string;
  /** In pixels; without it the portrait fills its container's width. */
  width?: number;
  /** Width over height. */
  aspect?: number;
  round?: boolean;
  blurred?: boolean;
  className?: string;
}

/** Decorative: the name always stands beside it. */
export function Portrait({
  name,
  src,
  color,
  width,
  aspect = 1,
  round,
  blurred,
  className,
}: PortraitProps): ReactElement {
  const [brokenSrc, setBrokenSrc] = useState<string>();
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase();
  const tint = color && CSS.supports("color", color) ? color : undefined;
  return (
    <span
      aria-hidden
      className={classNames(styles.portrait, round && styles.round, className)}
      style={{ width, aspectRatio: aspect, "--tint": tint } as CSSProperties}
    >
      {src && src !== brokenSrc ? (
        <img
          // Or the last picture would stay until this one has loaded.
          key={src}
          src={src}
          alt=""
          draggable={false}
          decoding="async"
          className={classNames(blurred && styles.blurred)}
          onError={() => setBrokenSrc(src)}
        />
      ) : initial ? (
        <span className={styles.initial} data-initial={initial} />
      ) : (
        <UserRound />
      )}
    </span>
  );
}
