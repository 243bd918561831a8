/** What each target does with each field, found by exporting a persona that has them all. */

import type { LossKind } from "../../shared/lenses/fates.ts";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { FIELD_LABELS } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { PLATFORMS, TARGETS } from "../registry.ts";
import { dryRun } from "./dry-run.ts";
import { writePersonas } from "./write.ts";

export interface Coverage {
  targets: { id: string; label: string; lens: string; fields: Record<string, LossKind> }[];
  sources: { id: string; label: string; app: string }[];
}

/** Every field is filled, with values that that lens's app could hold. */
export function completeDraft(lens: string): PersonaDraft {
  const stop = lensFor(lens).stops.find(({ inputs }) => inputs.length);
  return {
    body: {
      name: "Name",
      brief: "A brief.",
      content: "Some text.",
      sections: {
        appearance: "Looks.",
        body: "Build.",
        personality: "Temper.",
        quirks: "Habits.",
        history: "Past.",
      },
      sectionOrder: ["history", "quirks", "personality", "body", "appearance"],
      traits: ["calm"],
      identity: {
        tagline: "A tagline",
        age: "30",
        height: "170 cm",
        pronouns: "any",
        pronounSet: { subjective: "xe", objective: "xem", possessive: "xyr" },
      },
      presentation: {
        signatureColor: "#336699",
        colors: [{ hex: "#221100", name: "walnut", label: "Hair" }],
        imageUrl: "https://example.com/picture.png",
      },
      knowledgeRefs: ["book"],
      rating: "explicit",
      chatInjection: { position: stop?.id ?? "in_chat", depth: 7, role: "user", wrapper: "About me:" },
      attribution: {
        creator: "Creator",
        version: "3",
        createdAt: "2026-01-02T03:04:05.000Z",
        source: "custom",
      },
      media: { portrait: { role: "portrait", ref: "0".repeat(64) } },
    },
  };
}

export async function coverage(now: Date): Promise<Coverage> {
  const targets = [];
  for (const target of TARGETS) {
    const context = dryRun(now);
    const lorebookRefs = target.carriesLorebooks ? { book: { lorebook: context.newId() } } : undefined;
    const { report } = await writePersonas(
      target.id,
      [{ id: context.newId(), draft: { ...completeDraft(target.lens), lorebookRefs } }],
      {},
      context,
    );
    const fields = Object.fromEntries(
      report.flatMap(({ field, kind }) => (field in FIELD_LABELS ? [[field, kind]] : [])),
    );
    targets.push({ id: target.id, label: target.label, lens: target.lens, fields });
  }
  const sources = PLATFORMS.flatMap(({ label: app, codecs, accounts = [] }) =>
    [...codecs, ...accounts].map(({ id, label }) => ({ id, label, app })),
  );
  return { targets, sources };
}
