import { uniq } from "es-toolkit";
import { LENSES } from "../../../shared/lenses/platform-fields.ts";
import type { PersonaSummary } from "../../../shared/library/shelf.ts";
import { liveLinks, sourcesOf } from "../../../shared/persona/link.ts";
import { isMature } from "../../../shared/persona/rating.ts";
import { openingWords } from "../../../shared/writing/opening-words.ts";
import type { PersonaRecord } from "../records.ts";
import { syncPrint } from "../sync-print.ts";
import { writtenTexts } from "./persona-text.ts";

const SUBTITLE_LENGTH = 90;

const oneLine = (text: string): string =>
  [...text.slice(0, SUBTITLE_LENGTH * 2).replace(/\s+/g, " ")].slice(0, SUBTITLE_LENGTH).join("");

function appsOf(record: PersonaRecord): PersonaSummary["apps"] {
  const apps = liveLinks(record).flatMap(({ id, connection, variant, synced, lorebooks }) => {
    if (!connection) return [];
    const attached = lorebooks?.flatMap(({ key, members, isDetached }) =>
      isDetached ? [] : { key, members },
    );
    return { link: id, connection, isWaiting: synced !== syncPrint(record, variant), lorebooks: attached };
  });
  return apps.length ? apps : undefined;
}

export function summarise(record: PersonaRecord): PersonaSummary {
  const { id, body, crop, tags, folder, favourite, createdAt, updatedAt } = record;
  const opening =
    writtenTexts(body)[0]
      ?.trim()
      .slice(0, SUBTITLE_LENGTH * 4) ?? "";
  const [subtitle, blurb] = [oneLine(opening), oneLine(openingWords(opening, body.name.trim()))];
  const platforms = uniq(liveLinks(record).map(({ platform }) => platform));
  return {
    id,
    name: body.name.trim(),
    subtitle,
    blurb: blurb && blurb !== subtitle ? blurb : undefined,
    variants: record.variants?.length ? record.variants.map(({ name }) => name) : undefined,
    platforms: platforms.length ? platforms : undefined,
    portrait: body.media?.portrait?.ref,
    crop,
    color: body.presentation?.signatureColor,
    mature: isMature(body),
    source:
      body.attribution?.source ?? LENSES.find((lens) => sourcesOf(record)[0]?.format.startsWith(lens.id))?.id,
    apps: appsOf(record),
    tags,
    folder,
    favourite,
    createdAt,
    updatedAt,
  };
}
