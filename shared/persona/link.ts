import { maxBy } from "es-toolkit";
import { z } from "zod";
import { blobHash, stored } from "../stored-schema.ts";
import { type PersonaDraft, personaDraft } from "./persona.ts";

export const place = stored({
  /** A file is a copy made once. An install is an app's own folder or address, where the copy lives on. */
  kind: z.enum(["file", "install"]),
  path: z.string(),
});
export type CopyPlace = z.infer<typeof place>;

const escrow = stored({
  /** The whole source file, or for an account archive the persona's own row. */
  blob: blobHash,
  fileName: z.string(),
  /** Which persona of that file it is, where that is not the link's key. */
  key: z.string().optional(),
  /** The persona as that file holds it, once that is no longer the link's base. */
  imported: personaDraft.optional(),
  keptAt: z.iso.datetime(),
});
export type Escrow = z.infer<typeof escrow>;

/** Says that a copy of the persona lives somewhere. */
export const link = stored({
  id: z.string(),
  platform: z.string(),
  /** The codec that reads the copy. */
  format: z.string(),
  place: place.optional(),
  /** The connection that keeps the copy in step. */
  connection: z.uuid().optional(),
  /** `pending`: the copy is yet to be made. `unsettled`: it only looked like ours, so `base` was never agreed. */
  state: z.enum(["pending", "unsettled"]).optional(),
  /** The user has asked for this link again, so a copy that is gone is to be made anew. */
  wantsCopy: z.boolean().optional(),
  /** What the app changes whenever the copy's picture changes. */
  pictureMark: z.string().optional(),
  /** The last of the copy's turns that `base` takes account of. */
  turn: z.string().optional(),
  /** How the copy was filed when the two last agreed. */
  filing: stored({ tags: z.array(z.string()).optional(), folder: z.string().optional() }).optional(),
  /** The app's lorebooks that the copy had when the two last agreed, each with the ids of ours that are in it. */
  lorebooks: z
    .array(stored({ key: z.string(), members: z.array(z.uuid()), isDetached: z.boolean().optional() }))
    .optional(),
  /** A hash of the persona as it was when the connection last had all of it. */
  synced: z.string().optional(),
  /** Which persona of its file or install the copy is. */
  key: z.string(),
  /** The app's own id for the copy, after the platform's. */
  identity: z.string().optional(),
  /** The variant that the copy was made from. */
  variant: z.string().optional(),
  /** Absent while the copy has only gone out. */
  escrow: escrow.optional(),
  /** What the copy held when the two last agreed. Its portrait is ours that the copy's picture stands for. */
  base: personaDraft,
  /** A hash of all that the copy then said, its picture aside. */
  fingerprint: z.string(),
  /** The fingerprints of the bases before this one, newest first. */
  earlier: z.array(z.string()).optional(),
  /** A hash of the pixels that the copy was given, where we refitted or drew them. */
  picture: z.string().optional(),
  /** A hash of what the persona had for this app when the copy was written. */
  sent: z.string().optional(),
  agreedAt: z.iso.datetime(),
  /** The copy is no longer this persona's. The link stays for its escrow alone. */
  unlinked: z.boolean().optional(),
});
export type Link = z.infer<typeof link>;
export type EscrowedLink = Link & { escrow: Escrow };

interface Linked {
  links?: Link[];
}

type Varied = Pick<PersonaDraft, "variants">;

export function hasLostVariant({ variants = [] }: Varied, { variant }: Pick<Link, "variant">): boolean {
  return variant !== undefined && !variants.some(({ id }) => id === variant);
}

/**
 * The link of a variant that was deleted rests, in case the variant is brought back. A copy in a connected app
 * is still in use there, so its link stays in sight.
 */
export function liveLinks(persona: Linked & Varied): Link[] {
  return (persona.links ?? []).filter(
    (link) =>
      !link.unlinked && (!hasLostVariant(persona, link) || (link.connection && link.state !== "pending")),
  );
}

export function escrowedLinks({ links = [] }: Linked): EscrowedLink[] {
  return links.filter((link): link is EscrowedLink => link.escrow !== undefined);
}

export const keyInEscrow = ({ key, escrow }: EscrowedLink): string => escrow.key ?? key;

/** The latest escrow of each platform, starting with the platform that the persona came from. */
export function sourcesOf(persona: Linked): EscrowedLink[] {
  const escrowed = escrowedLinks(persona);
  return [...new Set(escrowed.map(({ platform }) => platform))].flatMap(
    (platform) =>
      maxBy(
        escrowed.filter((link) => link.platform === platform),
        ({ escrow }) => Date.parse(escrow.keptAt),
      ) ?? [],
  );
}

/** Keeps the escrows, and lets go of the copies: for a persona that is no longer their home. */
export function asUnlinked(links: Link[]): Link[] {
  return escrowedLinks({ links }).map((link) => ({ ...link, unlinked: true }));
}
