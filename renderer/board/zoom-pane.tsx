import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import type { CSSProperties, ReactElement, ReactNode } from "react";
import { TransformComponent, TransformWrapper } from "react-zoom-pan-pinch";
import { IconButton } from "../ui/button.tsx";
import styles from "./zoom-pane.module.css";

const FILL = { width: "100%", height: "100%" };

interface ZoomPaneProps {
  title: string;
  detail: string;
  /** The picture's width over its height. */
  aspect: number;
  children: ReactNode;
}

/** A picture fitted to the pane, with zoom by wheel, pinch or button, and drag to pan. */
export function ZoomPane({ title, detail, aspect, children }: ZoomPaneProps): ReactElement {
  return (
    <TransformWrapper maxScale={16} doubleClick={{ mode: "toggle" }} disablePadding>
      {({ zoomIn, zoomOut, resetTransform }) => (
        <section className={styles.pane} aria-label={title}>
          <div className={styles.bar}>
            <h3>{title}</h3>
            <span>{detail}</span>
            <IconButton size="sm" icon={ZoomOut} label="Zoom out" onClick={() => zoomOut()} />
            <IconButton size="sm" icon={ZoomIn} label="Zoom in" onClick={() => zoomIn()} />
            <IconButton size="sm" icon={Scan} label="Fit" onClick={() => resetTransform()} />
          </div>
          <div className={styles.stage}>
            <TransformComponent wrapperStyle={FILL} contentStyle={FILL}>
              <div className={styles.picture} style={{ "--aspect": aspect } as CSSProperties}>
                {children}
              </div>
            </TransformComponent>
          </div>
        </section>
      )}
    </TransformWrapper>
  );
}
