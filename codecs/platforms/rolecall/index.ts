import type { Platform } from "../../codec.ts";
import { looseRowCodec } from "./loose-row.ts";
import { rolecallPrompt } from "./prompt.ts";
import { rcpersonaCodec, rcpersonaTarget } from "./rcpersona.ts";
import { rolecallJson, rolecallPng, twinCardCodec } from "./twin-card.ts";

export const rolecall: Platform = {
  id: "rolecall",
  label: "RoleCall",
  extensions: ["rolecall"],
  codecs: [twinCardCodec, rcpersonaCodec, looseRowCodec],
  targets: [rolecallPng, rolecallJson, rcpersonaTarget],
  prompt: rolecallPrompt,
};
