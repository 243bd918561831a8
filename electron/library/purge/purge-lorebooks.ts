import { partition } from "es-toolkit";
import { withoutLorebook } from "../../../shared/lorebook/lorebook-refs.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { mapFiles, TEMPORARY_SUFFIX } from "../../files/durable-files.ts";
import { type Library, withDraft } from "../library.ts";
import { revisionOf, SHELF } from "../records.ts";
import { type Holder, holdersByBlob, namesLorebook, ownedFiles, readHolders } from "./mentions.ts";
import { removeLorebooks, sweepBlobs } from "./purge.ts";

function unlinked(draft: PersonaDraft, ids: string[]): PersonaDraft {
  const variants = draft.variants?.map((variant) => {
    const { body, lorebookRefs } = ids.reduce(withoutLorebook, variant);
    return { ...variant, body, lorebookRefs };
  });
  return { ...ids.reduce(withoutLorebook, draft), variants };
}

/** The files that stay. Those that were joined with a purged lorebook let go of that copy, which has its text. */
async function letGo(library: Library, ids: string[], doomed: Holder[], others: Holder[]): Promise<Holder[]> {
  const { lorebooks, records } = library;
  const isDoomed = (blob: string): boolean => doomed.some((file) => file.contents && file.blobs.has(blob));
  await mapFiles(others, async (file) => {
    if (!file.contents) return;
    if (file.kind === "record" && ids.some((id) => namesLorebook(file, id))) {
      const found = await records.find(file.id).catch(() => undefined);
      const draft = found && unlinked(found.record, ids);
      if (draft && revisionOf(draft) !== revisionOf(found.record))
        await records.write({ ...found, record: withDraft(found.record, draft) });
    } else if (file.kind === "lorebook" && [...file.blobs].some(isDoomed)) {
      const found = await lorebooks.records.find(file.id).catch(() => undefined);
      const links = found?.record.links?.filter(({ joined, blob }) => !joined || !isDoomed(blob));
      if (found) await lorebooks.records.write({ ...found, record: { ...found.record, links } });
    }
  });
  await records.settle();
  return readHolders(others.map(({ id, path, kind }) => ({ id, path, kind })));
}

/** Deletes trashed lorebooks for good: record, history, the files that they came and went as, and personas' links to them. */
export function purgeLorebooks(library: Library, wanted: string[]): Promise<void> {
  const { records } = library.lorebooks;
  return library.gate.exclusively(async () => {
    const [trashed, alive] = [await records.ids("trash"), await records.ids(SHELF)];
    const ids = wanted.filter((id) => trashed.includes(id) && !alive.includes(id));
    if (!ids.length) return;
    const [doomed, others] = partition(await readHolders(await ownedFiles(library)), ({ id }) =>
      ids.includes(id),
    );
    const whole = others.filter(({ path }) => !path.endsWith(TEMPORARY_SUFFIX));
    const [leavingWith, stayingWith] = [
      holdersByBlob(doomed),
      holdersByBlob(await letGo(library, ids, doomed, whole)),
    ];
    await sweepBlobs(
      library,
      (hash) => leavingWith(hash).length > 0,
      (hash) => stayingWith(hash).length > 0,
    );
    await removeLorebooks(library, doomed);
  });
}
