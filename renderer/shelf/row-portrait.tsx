import type { ReactElement } from "react";
import { thumbnailUrl } from "../../shared/ipc/asset-urls.ts";
import type { PersonaSummary } from "../../shared/library/shelf.ts";
import { Portrait } from "../ui/portrait.tsx";
import { useShelf } from "./shelf-store.ts";

interface RowPortraitProps {
  persona: Pick<PersonaSummary, "name" | "portrait" | "crop" | "color" | "mature">;
  /** Without it the portrait is a card that fills its container. */
  width?: number;
}

export const CARD_ASPECT = 3 / 4;

export function RowPortrait({ persona, width }: RowPortraitProps): ReactElement {
  const { name, portrait, crop, color, mature } = persona;
  const blurMature = useShelf((state) => state.blurMature);
  return (
    <Portrait
      name={name}
      color={color}
      width={width}
      aspect={width ? 1 : CARD_ASPECT}
      blurred={mature && blurMature}
      src={portrait && thumbnailUrl(portrait, { edge: width ? 128 : 384, crop })}
    />
  );
}
