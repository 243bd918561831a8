/** The words under which a persona is looked up, as when a copy arrives. A hit is only a reason to look closer. */
import { foldText } from "../../../shared/library/search-text.ts";
import { type Link, liveLinks } from "../../../shared/persona/link.ts";
import type { PersonaRecord } from "../records.ts";

export const MARK = {
  id: (id: string): string => `id ${id}`,
  name: (name: string): string => `name ${foldText(name).trim()}`,
  identity: (identity: string): string => `identity ${identity}`,
  fingerprint: (fingerprint: string): string => `print ${fingerprint}`,
  former: (fingerprint: string): string => `former ${fingerprint}`,
  sharedBlock: (shared: string): string => `block ${shared}`,
  connection: (id: string): string => `connection ${id}`,
  file: (blob: string, key: string): string => `file ${blob} ${key}`,
  place: (path: string, key: string): string => `place ${path} ${key}`,
};

export interface Marked {
  id: string;
  marks: string[];
}

/** The copies that a persona was made from and has since let go. A duplicate's were never its own. */
export function formerLinks({ links = [], copiedFrom }: Pick<PersonaRecord, "links" | "copiedFrom">): Link[] {
  return copiedFrom ? [] : links.filter(({ unlinked }) => unlinked);
}

export function marksOf(
  record: Pick<PersonaRecord, "id" | "formerIds" | "copiedFrom" | "body" | "variants" | "links">,
): Marked {
  const { id, formerIds = [], body } = record;
  const ofLinks = liveLinks(record).flatMap(
    ({ connection, identity, fingerprint, escrow, place, key, base }) => [
      MARK.name(base.body.name),
      MARK.fingerprint(fingerprint),
      ...(connection ? [MARK.connection(connection)] : []),
      ...(identity ? [MARK.identity(identity)] : []),
      ...(escrow ? [MARK.file(escrow.blob, key)] : []),
      ...(place && !identity ? [MARK.place(place.path, key)] : []),
    ],
  );
  const ofBlocks = (body.blocks ?? []).flatMap(({ shared }) => (shared ? MARK.sharedBlock(shared) : []));
  const ofFormer = formerLinks(record).map(({ fingerprint }) => MARK.former(fingerprint));
  return {
    id,
    marks: [
      ...new Set([
        ...[id, ...formerIds].map(MARK.id),
        MARK.name(body.name),
        ...ofLinks,
        ...ofFormer,
        ...ofBlocks,
      ]),
    ],
  };
}
