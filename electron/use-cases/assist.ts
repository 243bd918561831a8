/** Writing help. The window accepts a proposal into its draft; `acceptWriting` and `acceptLore` serve the other doors. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { withAccepted } from "../../shared/assist/accept.ts";
import { planFor } from "../../shared/assist/plan.ts";
import type { Proposal } from "../../shared/assist/proposal.ts";
import { acceptedTexts, changesIn, reviewOf } from "../../shared/assist/review.ts";
import { TASKS } from "../../shared/assist/tasks.ts";
import { assistCalls } from "../../shared/ipc/assist.ts";
import { type LorebookEntry, newEntry } from "../../shared/lorebook/entry.ts";
import { newLorebook } from "../../shared/lorebook/lorebook.ts";
import { linkedLorebooks, loreNameFor, withLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { editThrough, resolve } from "../../shared/persona/variants.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { proposeFromBoard } from "../llm/assist/from-board.ts";
import { propose, type Watching } from "../llm/assist/propose.ts";
import { materialIn } from "./board-status.ts";
import { chosenEndpoint } from "./model-setup.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

/** One that is damaged, gone or in the trash costs only itself. */
async function shelvedBooks(
  { library }: Studio,
  ids: string[],
): Promise<{ id: string; entries: LorebookEntry[] }[]> {
  const loaded = await Promise.all(ids.map((id) => library.lorebooks.load(id).catch(() => undefined)));
  return loaded.flatMap((book) =>
    book && !book.trashed ? { id: book.id, entries: book.draft.entries } : [],
  );
}

export const proposeWriting = defineUseCase(
  assistCalls["assist.propose"].input,
  async (studio, { job, id, draft, request }, signal): Promise<Proposal> => {
    const plan = planFor(draft, request);
    const endpoint = await chosenEndpoint(studio, "chat");
    const watching: Watching = {
      signal,
      onProgress: (progress) => studio.emit("assist.progress", { job, progress }),
    };
    if (request.task === "board")
      return proposeFromBoard(
        endpoint,
        plan,
        await materialIn(studio, await studio.library.get(id)),
        watching,
      );
    const books =
      TASKS[request.task].kind === "read" ? await shelvedBooks(studio, linkedLorebooks(draft)) : [];
    const lore = books.flatMap(({ entries }) => entries).filter(({ enabled }) => enabled);
    return propose(endpoint, plan, { lore, pictures: [] }, watching);
  },
);

const asked = z.object({ id: personaId, variant: z.string().optional() });

/** Makes every change in the persona as it is now, or none if one of them meets an edit made meanwhile. */
export const acceptWriting = defineUseCase(
  asked.extend({
    fields: z.array(
      z.object({ field: z.string(), title: z.string(), before: z.string(), after: z.string() }),
    ),
    asVariant: z.string().optional().describe("The name of a new variant, which takes the changes"),
  }),
  ({ library }, { id, variant, fields, asVariant }) =>
    library.edit(id, (whole) => {
      const reviews = reviewOf(fields, resolve(whole, variant).body);
      const clash = reviews.find((review) => changesIn(review).some(({ overlaps }) => overlaps));
      if (clash)
        throw new StudioError(
          "changed",
          `${clash.title} was edited meanwhile, in the same words, so nothing was changed.`,
        );
      const newVariant = asVariant === undefined ? undefined : { id: randomUUID(), name: asVariant };
      return withAccepted(whole, acceptedTexts(reviews), { variant, newVariant });
    }),
);

/** Adds entries to that lorebook, or else to the first that is linked, or else to a new one. Returns its id. */
export const acceptLore = defineUseCase(
  asked.extend({
    entries: z.array(z.object({ title: z.string(), keys: z.array(z.string()), content: z.string() })),
    lorebook: z.uuid().optional(),
  }),
  async (studio, { id, variant, entries, lorebook }) => {
    const { library } = studio;
    const draft = resolve(await library.get(id), variant);
    const bookId =
      lorebook ??
      (await shelvedBooks(studio, linkedLorebooks(draft)))[0]?.id ??
      (await library.lorebooks.add(newLorebook(loreNameFor(draft))));
    const added = entries.map((entry) => newEntry(entry));
    await library.lorebooks.edit(bookId, (book) => ({ ...book, entries: [...book.entries, ...added] }));
    const book = await library.lorebooks.get(bookId);
    await library.edit(id, (whole) => editThrough(whole, variant, (plain) => withLorebook(plain, book)));
    return bookId;
  },
);
