/** Makes variants of personas, and a persona of a variant. Links go along both ways. */
import { randomUUID } from "node:crypto";
import { omit, partition, uniqBy } from "es-toolkit";
import { withAsVariant } from "../../shared/persona/combine.ts";
import { findVariant, resolve, withVariants } from "../../shared/persona/variants.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type Library, withDraft } from "./library.ts";
import { retire, withBelongingsOf } from "./merge-personas.ts";
import { assertChangeable } from "./records.ts";

export function combinePersonas(
  library: Library,
  id: string,
  named: { id: string; name: string }[],
): Promise<void> {
  return library.gate.exclusively(async () => {
    if (named.some((other) => other.id === id))
      throw new StudioError("invalid-input", "A persona cannot be a variant of itself.");
    const base = await library.records.require(id);
    const others = await Promise.all(
      uniqBy(named, (other) => other.id).map(async ({ id, name }) => ({
        name,
        ...(await library.records.require(id)),
      })),
    );
    for (const { record } of [base, ...others]) assertChangeable(record);
    if (base.place === "trash")
      throw new StudioError("not-found", `${base.record.body.name} is in the trash.`);

    let { record } = base;
    for (const other of others) {
      const { draft, variantOf } = withAsVariant(record, other.record, other.name, randomUUID);
      const links = other.record.links?.map((link) => ({
        ...link,
        variant: variantOf.get(link.variant ?? ""),
      }));
      record = withBelongingsOf(withDraft(record, draft), { ...other.record, links });
      // A variant cannot have its own settings, so all that it said is kept where emptying the trash leaves it.
      await library.history.keep({ ...other.record, id }, "merge");
    }
    await library.history.keep(base.record, "merge");
    await library.records.write({ ...base, record });
    await library.records.settle();
    for (const other of others) await retire(library, other);
  });
}

export async function splitOff(library: Library, id: string, typed: string): Promise<string> {
  const newId = randomUUID();
  await library.update(
    [id],
    async (record) => {
      assertChangeable(record);
      const variant = findVariant(record, typed);
      const [its, staying] = partition(record.links ?? [], (link) => link.variant === variant.id);
      const links = its.map((link) => omit(link, ["variant"]));
      const { tags, folder, imagesDir, boardChoices } = record;
      await library.add([
        {
          ...resolve(record, variant.id),
          tags,
          folder,
          imagesDir,
          boardChoices,
          links: links.length ? links : undefined,
          newId,
        },
      ]);
      const rest = withVariants(
        record,
        (record.variants ?? []).filter((other) => other !== variant),
      );
      return { ...withDraft(record, rest), links: staying.length ? staying : undefined };
    },
    "merge",
  );
  return newId;
}
