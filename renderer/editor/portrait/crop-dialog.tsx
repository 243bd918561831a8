import { clamp, groupBy, mapValues, minBy } from "es-toolkit";
import { type ReactElement, useCallback, useState } from "react";
import Cropper, { type Area } from "react-easy-crop";
import { blobUrl } from "../../../shared/ipc/asset-urls.ts";
import { LENSES, type Lens } from "../../../shared/lenses/platform-fields.ts";
import type { Crop } from "../../../shared/persona/persona.ts";
import { withPortraitChanged } from "../../../shared/persona/portrait-list.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/tabs.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import { editWhole } from "../draft-store.ts";
import { useLens } from "../use-field.ts";
import styles from "./crop-dialog.module.css";

const MAX_ZOOM = 6;
/** The apps that show a portrait alike share one sample. */
const LOOKS = Object.values(
  groupBy(
    LENSES.filter(({ id }) => id !== "full"),
    ({ portraitShape }) => JSON.stringify(portraitShape),
  ),
);
const ASPECTS = [...new Set(LENSES.map(({ portraitShape }) => portraitShape.aspect))];
const FRAMES = ASPECTS.map((aspect) => ({
  value: String(aspect),
  label: aspect === 1 ? "Square" : aspect < 1 ? "Tall" : "Wide",
}));

interface Framing {
  crop: Crop;
  /** Of the cropped part, width over height. */
  aspect: number;
}

/** An app fills its own shape from the middle of the crop. */
function Sample({ src, lenses, crop, aspect }: Framing & { src: string; lenses: Lens[] }): ReactElement {
  const shape = lenses[0]?.portraitShape;
  const percent = (fraction: number): string => `${fraction * 100}%`;
  return (
    <figure className={styles.sample}>
      <div className={styles.shape} data-round={shape?.round} style={{ aspectRatio: shape?.aspect }}>
        <div
          className={styles.cropped}
          style={{ aspectRatio: aspect, width: percent(Math.max(1, aspect / (shape?.aspect ?? 1))) }}
        >
          <img
            src={src}
            alt=""
            style={{ width: percent(1 / crop.width), translate: `${percent(-crop.x)} ${percent(-crop.y)}` }}
          />
        </div>
      </div>
      <figcaption>{lenses.map(({ label }) => label).join(", ")}</figcaption>
    </figure>
  );
}

const toFractions = (area: Area): Crop =>
  mapValues(area, (value) => clamp(Number((value / 100).toFixed(5)), 0, 1));
const toPercentages = (crop: Crop): Area => mapValues(crop, (value) => value * 100);

/** The frame that an earlier crop was made with. */
function nearestAspect(crop: Crop, pictureAspect: number): number {
  const aspect = (crop.width / crop.height) * pictureAspect;
  return minBy(ASPECTS, (candidate) => Math.abs(candidate - aspect)) ?? aspect;
}

async function aspectOf(src: string): Promise<number> {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image.naturalWidth / image.naturalHeight;
}

export default function CropDialog({
  hash,
  crop: earlier,
  onClose,
}: {
  hash: string;
  crop?: Crop;
  onClose: () => void;
}): ReactElement {
  const src = blobUrl(hash);
  const { value: pictureAspect, error } = useAnswer(useCallback(() => aspectOf(src), [src]));
  const lensAspect = useLens().portraitShape.aspect;
  const [chosenAspect, chooseAspect] = useState<number>();
  const aspect =
    chosenAspect ?? (earlier && pictureAspect ? nearestAspect(earlier, pictureAspect) : lensAspect);
  const [offset, setOffset] = useState({ x: 0, y: 0 });
  const [zoom, setZoom] = useState(1);
  const [crop, setCrop] = useState<Crop>();

  function finish(chosen: Crop | undefined): void {
    editWhole((whole) => withPortraitChanged(whole, hash, { crop: chosen }));
    onClose();
  }

  const footer = (
    <>
      {earlier && (
        <Button variant="ghost" className={styles.reset} onClick={() => finish(undefined)}>
          Use the whole picture
        </Button>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!crop} onClick={() => finish(crop)}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog
      title="Crop the portrait"
      description="A crop is only a setting. The picture itself is kept whole."
      size="lg"
      footer={footer}
      onClose={onClose}
    >
      {error && <Notice tone="danger">{error}</Notice>}
      <div className={styles.columns}>
        <div className={styles.stage}>
          {pictureAspect && (
            <Cropper
              image={src}
              aspect={aspect}
              crop={offset}
              zoom={zoom}
              maxZoom={MAX_ZOOM}
              keyboardStep={8}
              initialCroppedAreaPercentages={earlier && toPercentages(earlier)}
              cropperProps={{
                role: "application",
                "aria-label": "Crop area. The arrow keys move the picture.",
              }}
              onCropChange={setOffset}
              onZoomChange={setZoom}
              onCropAreaChange={(area) => setCrop(toFractions(area))}
            />
          )}
        </div>
        <div className={styles.samples}>
          {crop && LOOKS.map((lenses) => <Sample key={lenses[0]?.id} {...{ src, lenses, crop, aspect }} />)}
        </div>
        <div className={styles.controls}>
          <Segmented
            label="Frame"
            options={FRAMES}
            value={String(aspect)}
            onChange={(value) => chooseAspect(Number(value))}
          />
          <label>
            Zoom
            <input
              type="range"
              min={1}
              max={MAX_ZOOM}
              step={0.05}
              value={zoom}
              onChange={(event) => setZoom(event.target.valueAsNumber)}
            />
          </label>
        </div>
      </div>
    </Dialog>
  );
}
