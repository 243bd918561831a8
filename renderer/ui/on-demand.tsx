import { type ComponentType, type ReactElement, useEffect, useLayoutEffect, useState } from "react";
import { catchTyping } from "./type-ahead.ts";

/**
 * A part whose code is read when it is first shown. React's `lazy` does the same, but then holds the part back
 * until 300 ms have passed, and a file on this disk takes a tenth of that.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  Meanwhile?: ComponentType<Props>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function OnDemand(props: Props): ReactElement | undefined {
    const [Part, setPart] = useState(() => loaded);
    useEffect(() => {
      if (Part) return;
      load().then(
        (module) => {
          loaded = module.default;
          setPart(() => loaded);
        },
        // Thrown in an update, it reaches the nearest error boundary.
        (error: unknown) =>
          setPart(() => {
            throw error;
          }),
      );
    }, [Part]);
    const Shown = Part ?? Meanwhile;
    return Shown && <Shown {...props} />;
  };
}

function HoldTyping(): null {
  useLayoutEffect(() => {
    if (!document.activeElement?.matches(":read-write")) return;
    const stop = catchTyping((box) => box.matches("[aria-modal] :read-write"));
    // By then the dialog has put the focus where it starts.
    return () => void setTimeout(stop);
  }, []);
  return null;
}

/** What is typed while a dialog loads is meant for it, and not for the box that its shortcut was pressed in. */
export function dialogOnDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  return onDemand<Props>(load, HoldTyping);
}
