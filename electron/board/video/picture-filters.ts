/** From a decoded frame to the picture that a player shows: square pixels, upright, in sRGB. */
import type { Size } from "../../imaging/portrait.ts";
import { ratioOf, type StreamFacts } from "./probe.ts";

export interface Rendering extends Size {
  channels: 3 | 4;
  /** Decoder options, which go before the input. */
  decoder: string[];
  filters: string[];
}

const HDR_TRANSFERS = ["smpte2084", "arib-std-b67"];
/** ffmpeg's own VP8 and VP9 decoders drop the alpha plane without a word. */
const ALPHA_DECODERS: Record<string, string> = { vp8: "libvpx", vp9: "libvpx-vp9" };

export function renderingOf(stream: StreamFacts, longestEdge = Infinity): Rendering {
  const shownWidth = stream.width * ratioOf(stream.sample_aspect_ratio);
  const scale = Math.min(1, longestEdge / Math.max(shownWidth, stream.height));
  const width = Math.max(1, Math.round(shownWidth * scale));
  const height = Math.max(1, Math.round(stream.height * scale));

  const isTagged = Object.values(stream.tags).includes("1");
  const alphaDecoder = isTagged ? ALPHA_DECODERS[stream.codec_name] : undefined;
  const hasAlpha = Boolean(alphaDecoder) || /^(yuva|gbrap|rgba|argb|bgra)/.test(stream.pix_fmt);
  const turn = turnOf(stream);

  return {
    ...(turn.includes("transpose=cclock_flip") ? { width: height, height: width } : { width, height }),
    channels: hasAlpha ? 4 : 3,
    // Left to itself, ffmpeg would turn every frame at full size before the wanted ones are picked.
    decoder: ["-noautorotate", ...(alphaDecoder ? ["-c:v", alphaDecoder] : [])],
    filters: [
      `scale=${fitInside({ width, height }, shownWidth / stream.height)}:flags=bicubic+accurate_rnd+full_chroma_int`,
      ...(HDR_TRANSFERS.includes(stream.color_transfer) ? toneMapping(stream.color_transfer) : []),
      `format=${hasAlpha ? "rgba" : "rgb24"}`,
      // The bundled build has no `pad`: a turn by nothing centres the frame on a canvas of the tile's size.
      `rotate=0:ow=${width}:oh=${height}:c=0x808080:bilinear=0`,
      ...turn,
    ],
  };
}

/** A frame of the clip's first shape fills the tile. One of another shape keeps it, within the tile. */
function fitInside({ width, height }: Size, shape: number): string {
  const fit = (length: number, share: string): string =>
    `'if(lt(abs(dar/${shape}-1),0.02),${length},max(1,round(${length}*min(1,${share}))))'`;
  return `w=${fit(width, `dar/${shape}`)}:h=${fit(height, `${shape}/dar`)}`;
}

/** 203 nits is HDR's reference white (ITU-R BT.2408); only what is brighter needs compressing. */
function toneMapping(transfer: string): string[] {
  return [
    "format=yuv444p16le",
    `zscale=tin=${transfer}:pin=bt2020:min=bt2020nc:t=linear:npl=203`,
    "format=gbrpf32le",
    "zscale=p=bt709",
    "tonemap=mobius:param=0.7:desat=0",
    "zscale=t=bt709",
    "format=gbrp",
  ];
}

/** The display matrix maps (x, y) to (ax + cy, bx + dy), which covers mirrored clips as well as turned ones. */
function turnOf(stream: StreamFacts): string[] {
  const matrix = stream.side_data_list.find((data) => data.displaymatrix)?.displaymatrix ?? "";
  const [a = 1, b = 0, , c = 0, d = 1] = matrix.replaceAll(/\d+:/g, "").match(/-?\d+/g)?.map(Number) ?? [];
  const isSideways = Math.abs(b) > Math.abs(a);
  return [
    ...(isSideways ? ["transpose=cclock_flip"] : []),
    ...((isSideways ? c : a) < 0 ? ["hflip"] : []),
    ...((isSideways ? b : d) < 0 ? ["vflip"] : []),
  ];
}
