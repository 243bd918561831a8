/** A V3 card names its portrait among its assets. */
import type { Patch } from "../../carriers/patch.ts";
import { dataUri, fromBase64 } from "../../carriers/picture.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Carrier, Entries, Payload, Row } from "../../codec.ts";

/** Stands for the PNG that carries the card. */
const CARRIER_URI = "ccdefault:";

const assetsOf = (record: Wire): Wire[] => record.get("assets").items();
const uriOf = (asset?: Wire): string => asset?.get("uri").text() ?? "";
const pathOf = (asset?: Wire): string | undefined =>
  /^(?:embedd?ed:\/\/|__asset:)(.+)/.exec(uriOf(asset))?.[1];

/** The icon named `main`, else the first. */
function iconOf(record: Wire): Wire | undefined {
  const icons = assetsOf(record).filter((asset) => asset.get("type").is("icon"));
  return icons.find((icon) => icon.get("name").is("main")) ?? icons[0];
}

function bytesOf(asset: Wire | undefined, entries: Payload["entries"]): Uint8Array | undefined {
  if (uriOf(asset).startsWith("data:")) return fromBase64(uriOf(asset));
  const path = pathOf(asset);
  return path && entries && Object.hasOwn(entries, path) ? entries[path] : undefined;
}

/** Without one, the carrier's own picture is the portrait. */
export function readIcon(record: Wire, entries: Payload["entries"]): Uint8Array | undefined {
  return bytesOf(iconOf(record), entries);
}

/** The character's other icons and its expressions. Backgrounds and the user's icon are not of the character. */
export function readOtherPictures(record: Wire, entries: Payload["entries"]): Row["portraits"] {
  return assetsOf(record).flatMap((asset) => {
    const role = asset.get("type").choice({ icon: "portrait", emotion: "emotion" } as const);
    const bytes = role && asset.value !== iconOf(record)?.value ? bytesOf(asset, entries) : undefined;
    return role && bytes ? { role, label: asset.get("name").text(), bytes } : [];
  });
}

/** The files of the package that the other assets use. */
function pathsOfOthers(record: Wire): (string | undefined)[] {
  const icon = iconOf(record)?.value;
  return assetsOf(record)
    .filter(({ value }) => value !== icon)
    .map(pathOf);
}

/** Where a new icon goes: the old one's place, unless another asset uses that. */
function newIconPath(record: Wire): string {
  const stem = pathOf(iconOf(record))?.replace(/\.\w+$/, "") ?? "assets/icon/images/main";
  const taken = pathsOfOthers(record);
  let path = `${stem}.png`;
  for (let number = 2; taken.includes(path); number++) path = `${stem}-${number}.png`;
  return path;
}

export function iconValues(png: Uint8Array | undefined, record: Wire, carrier: Carrier): Patch {
  const icon = iconOf(record);
  const assets = assetsOf(record).map(({ value }) => value);
  const index = assets.indexOf(icon?.value);
  if (!png) return icon ? { assets: assets.toSpliced(index, 1) } : {};
  const inFile = carrier === "png" ? CARRIER_URI : dataUri(png);
  const uri = carrier === "package" ? `embeded://${newIconPath(record)}` : inFile;
  if (icon) return uriOf(icon) === uri ? {} : { assets: { [index]: { uri, ext: "png" } } };
  return carrier === "package"
    ? { assets: [...assets, { type: "icon", uri, name: "main", ext: "png" }] }
    : {};
}

export function iconEntries(png: Uint8Array | undefined, record: Wire): Entries {
  const old = pathOf(iconOf(record));
  const isOwn = old && !pathsOfOthers(record).includes(old);
  return { ...(isOwn && { [old]: undefined }), ...(png && { [newIconPath(record)]: png }) };
}
