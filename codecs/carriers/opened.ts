import type { Carrier, Entries, Payload } from "../codec.ts";
import { spliceJson } from "./json-splice.ts";
import { parseJson } from "./json-text.ts";
import { Wire } from "./wire.ts";

export interface Opened {
  carrier: Carrier;
  /** In the order in which they should be tried. */
  payloads: Payload[];
  /** Payloads that could not be decoded, and other things worth telling. */
  faults: string[];
  /** Stored the way that the apps themselves store it. */
  isStandard: boolean;
  picture?: Uint8Array;
  /** The file with these payloads' texts replaced and, where the carrier has one, another picture or files. */
  rebuild(texts: Map<Payload, string>, picture?: Uint8Array, entries?: Entries): Uint8Array;
}

export function jsonPayload(text: string, more: Partial<Payload> = {}): Payload {
  return { root: new Wire(parseJson(text)), text, splice: (patch) => spliceJson(text, patch), ...more };
}
