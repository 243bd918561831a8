/** Finds the persona that an arriving copy belongs to: by its link first, then by our own id, then by likeness. */
import { groupBy } from "es-toolkit";
import { pixelPrint } from "../../codecs/read/copy.ts";
import type { FoundPersona } from "../../codecs/read/found.ts";
import { isSameText } from "../../shared/merge/tokens.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { type CopyPlace, type Link, liveLinks } from "../../shared/persona/link.ts";
import { formerLinks, MARK, type Marked } from "../library/catalogue/marks.ts";
import type { PersonaRecord } from "../library/records.ts";
import { closest, isAlike, isAt, isCopyOf, isNamesake } from "../sync/resemblance.ts";

export interface Match {
  record: PersonaRecord;
  /** The link whose base the copy was made from. */
  link?: Link;
  /** Only their names and texts say that they are one. */
  isLikeness?: boolean;
}

type Fit = Match & { link: Link };

/** What is known of the file that a copy came in. Twins in one backup are two personas. */
export class Company {
  readonly place: CopyPlace;
  readonly #byIdentity: Record<string, FoundPersona[]>;
  readonly #taken = new Set<string>();

  constructor(personas: FoundPersona[], place: CopyPlace) {
    this.place = place;
    this.#byIdentity = groupBy(personas, ({ identity }) => identity ?? "");
  }

  take(id: string): void {
    this.#taken.add(id);
  }

  isTaken(id: string): boolean {
    return this.#taken.has(id);
  }

  /** Whether another copy in this file is that persona's. */
  holdsCopyOf(record: PersonaRecord, found: FoundPersona): boolean {
    return liveLinks(record).some(
      ({ identity }) => identity && identity !== found.identity && identity in this.#byIdentity,
    );
  }

  sharesIdentity({ identity = "" }: FoundPersona): boolean {
    return (this.#byIdentity[identity]?.length ?? 0) > 1;
  }
}

/** Our own cards and sends carry the library's id, so they are known even with no link. */
const OWN_ID = /^\w+:(?:studio-)?([0-9a-f]{8}-[0-9a-f-]{27})(?:\.png)?$/;
/** What browsers and file managers add to a second file of one name. */
const COPY_SUFFIX = /(?: ?\(\d+\)| - Copy| copy(?: \d+)?)+$/;
/** Keeps a backup of thousands of namesakes from being compared each with each. */
const MOST_COMPARED = 20;

function hasSamePicture({ base, picture }: Link, { portrait }: FoundPersona): boolean {
  const ref = base.body.media?.portrait?.ref;
  return (
    !portrait ||
    !ref ||
    ref === portrait.hash ||
    (picture !== undefined && picture === pixelPrint(portrait.bytes))
  );
}

/** A link that may be this copy's, though no id says so: the app gives new ids on import, or has none. */
function isOpenTo(link: Link, found: FoundPersona): boolean {
  if (link.platform !== found.platform || link.place?.kind === "install") return false;
  const isSameFile = !link.escrow || link.escrow.fileName === found.source.name;
  if (!link.identity && !found.identity) return isSameFile || isAlike(found.draft, link.base);
  return (!link.escrow || !link.identity) && isAlike(found.draft, link.base);
}

export class Recogniser {
  readonly #ids = new Map<string, Set<string>>();
  readonly #newcomers = new Set<string>();
  readonly #read: (id: string) => Promise<PersonaRecord | undefined>;

  constructor(read: (id: string) => Promise<PersonaRecord | undefined>) {
    this.#read = read;
  }

  /** A newcomer came in this very import. Someone who brings two lookalikes at once means both. */
  learn({ id, marks }: Marked, isNewcomer = false): void {
    if (isNewcomer) this.#newcomers.add(id);
    for (const mark of marks) this.#ids.set(mark, (this.#ids.get(mark) ?? new Set()).add(id));
  }

  async match(found: FoundPersona, company: Company): Promise<Match | undefined> {
    const linked = await this.#byLink(found, company);
    const match =
      (linked?.link?.fingerprint === found.fingerprint ? linked : await this.#byFormerLink(found, company)) ??
      linked ??
      (await this.#byContents(found, company)) ??
      (await this.#byOwnId(found, company)) ??
      (await this.#byLikeness(found, company));
    if (match) company.take(match.record.id);
    return match;
  }

  async #records(marks: string[], isWanted: (id: string) => boolean = () => true): Promise<PersonaRecord[]> {
    const ids = new Set<string>();
    for (const mark of marks) {
      for (const id of this.#ids.get(mark) ?? []) {
        if (ids.size === MOST_COMPARED) break;
        if (isWanted(id)) ids.add(id);
      }
    }
    return (await Promise.all([...ids].map(this.#read))).filter((record) => record !== undefined);
  }

  async #byLink(found: FoundPersona, company: Company): Promise<Match | undefined> {
    const { place } = company;
    const { identity, key, draft, isIdWeak, platform } = found;
    const mark = identity ? MARK.identity(identity) : MARK.place(place.path, key);
    const records = await this.#records(mark ? [mark] : []);
    const fits = fitsIn(records, (link, record) => {
      if (link.identity !== identity || link.platform !== platform) return false;
      if (isIdWeak && this.#newcomers.has(record.id)) return isNamesake(draft, link.base);
      if (identity && !company.sharesIdentity(found)) return isCopyOf(link, record, found, place);
      return (
        (isAt(link, place) || identity !== undefined) &&
        (isNamesake(draft, link.base) || isAlike(draft, link.base))
      );
    });
    return closest(fits, found, place);
  }

  /** After "keep both", the older file is still the older persona's. An install holds only the copy that lives on. */
  async #byFormerLink(found: FoundPersona, { place }: Company): Promise<Match | undefined> {
    const records = place.kind === "file" ? await this.#records([MARK.former(found.fingerprint)]) : [];
    const fits = records.flatMap((record) => formerLinks(record).map((link) => ({ record, link })));
    return fits.find(({ link }) => link.fingerprint === found.fingerprint && hasSamePicture(link, found));
  }

  async #byContents(found: FoundPersona, company: Company): Promise<Match | undefined> {
    const { fingerprint, source, key } = found;
    const marks = [MARK.fingerprint(fingerprint), MARK.file(source.hash, key)];
    const records = await this.#records(marks, (id) => !company.isTaken(id));
    const fits = fitsIn(
      records.filter((record) => !company.holdsCopyOf(record, found)),
      (link) => (link.fingerprint === fingerprint || isEscrowOf(link, found)) && hasSamePicture(link, found),
    );
    return closest(fits, found, company.place);
  }

  async #byOwnId(found: FoundPersona, company: Company): Promise<Match | undefined> {
    const id = OWN_ID.exec(found.identity ?? "")?.[1];
    const [record] = id ? await this.#records([MARK.id(id)]) : [];
    if (!record) return undefined;
    // Our card is RoleCall's once another app has rewritten it.
    const fits = fitsIn([record], (link) => OWN_ID.exec(link.identity ?? "")?.[1] === id && !link.escrow);
    return closest(fits, found, company.place) ?? { record };
  }

  async #byLikeness(found: FoundPersona, company: Company): Promise<Match | undefined> {
    const { draft, identity, platform } = found;
    const isFree = (id: string): boolean => !this.#newcomers.has(id) && !company.isTaken(id);
    const { name } = draft.body;
    const names = found.isNameless ? [name, name.replace(COPY_SUFFIX, "")] : [name];
    const namesakes = (await this.#records(names.map(MARK.name), isFree)).filter(
      (record) => !company.holdsCopyOf(record, found),
    );
    const isKeptApart = (record: PersonaRecord): boolean =>
      identity !== undefined &&
      liveLinks(record).some((link) => link.platform === platform && link.escrow && link.identity);
    const alike = namesakes.filter((record) => isAlike(draft, record));
    const twin = alike.find((record) => isSameText(injectedText(draft), injectedText(record)));
    const fit = closest(
      fitsIn(twin ? [twin] : namesakes, (link) => isOpenTo(link, found)),
      found,
      company.place,
    );
    const record = fit?.record ?? twin ?? alike.find((each) => !isKeptApart(each));
    return record && { record, link: fit?.link, isLikeness: true };
  }
}

function fitsIn(records: PersonaRecord[], fits: (link: Link, record: PersonaRecord) => boolean): Fit[] {
  return records.flatMap((record) =>
    liveLinks(record).flatMap((link) => (fits(link, record) ? { record, link } : [])),
  );
}

export function isEscrowOf({ escrow, key }: Link, found: FoundPersona): boolean {
  return escrow?.blob === found.source.hash && key === found.key;
}
