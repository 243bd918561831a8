import { createHash } from "node:crypto";
import { hasLostVariant } from "../../shared/persona/link.ts";
import { resolve } from "../../shared/persona/variants.ts";
import type { PersonaRecord } from "./records.ts";

/** Changes with anything of the persona that a connection could be given. */
export function syncPrint(record: PersonaRecord, variant: string | undefined): string {
  if (hasLostVariant(record, { variant })) return "";
  const title = record.variants?.find(({ id }) => id === variant)?.name;
  return createHash("sha256")
    .update(JSON.stringify([resolve(record, variant), title, record.tags, record.folder]))
    .digest("hex");
}
