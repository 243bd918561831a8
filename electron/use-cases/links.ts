import { z } from "zod";
import { linkCalls } from "../../shared/ipc/links.ts";
import { side } from "../../shared/merge/conflict.ts";
import type { MergePreview } from "../../shared/merge/merge.ts";
import { draftOf } from "../../shared/persona/draft-of.ts";
import { asUnlinked } from "../../shared/persona/link.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { findDuplicates } from "../library/catalogue/duplicates.ts";
import { mergePersonas, mergeRecords } from "../library/merge-personas.ts";
import { copiesOf, copyStates } from "../sync/copy-states.ts";
import { defineUseCase } from "./use-case.ts";

export const listCopies = defineUseCase(linkCalls["links.list"].input, async ({ library }, { id }) =>
  copyStates(await library.get(id)),
);

export const pathOfCopy = defineUseCase(linkCalls["links.grant"].input, async (studio, { id, link }) => {
  const copy = (await listCopies(studio, { id })).find((each) => each.link === link);
  if (copy?.place && !copy.isGone) return copy.place.path;
  throw new StudioError("not-found", "That copy is no longer where it was.");
});

export const unlinkCopy = defineUseCase(linkCalls["links.unlink"].input, ({ library }, { id, link }) =>
  library.update([id], (record) => {
    const leaving = copiesOf(record).find((links) => links.some((each) => each.id === link));
    return (
      leaving && {
        ...record,
        links: record.links?.flatMap((each) => (leaving.includes(each) ? asUnlinked([each]) : each)),
      }
    );
  }),
);

export const listDuplicates = defineUseCase(z.void(), ({ library }) => findDuplicates(library));

export const previewMerge = defineUseCase(
  linkCalls["merge.look"].input,
  async ({ library }, { keep, other }): Promise<MergePreview> => {
    const ours = await library.get(keep);
    return { ours: draftOf(ours), ...mergeRecords(ours, await library.get(other), () => "ours") };
  },
);

/** `prefer` stands for every conflict that has no side. */
export const mergeTwo = defineUseCase(
  linkCalls["merge.apply"].input.extend({ prefer: side.optional() }),
  ({ library }, { keep, other, sides, prefer }) =>
    mergePersonas(library, keep, other, (id) => sides[id] ?? prefer),
);
