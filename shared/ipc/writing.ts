import { z } from "zod";
import { type Pasted, type Site, site } from "../lenses/site.ts";
import { personaId } from "../persona/persona.ts";
import { type TextHit, textQuery } from "../writing/find-text.ts";
import { type OwnTemplate, ownTemplate } from "../writing/own-template.ts";
import { call } from "./declare.ts";

const textChange = z.object({ id: personaId, key: z.string(), from: z.string(), to: z.string() });
export type TextChange = z.infer<typeof textChange>;

export interface Replaced {
  replaced: number;
  /** The chosen hits whose words had changed since they were shown. */
  skipped: number;
  changes: TextChange[];
}

const search = textQuery.extend({
  ids: z.array(personaId).optional().describe("By default, the whole library"),
});
const byName = z.object({ name: z.string().describe("Its name or id") });

export const writingCalls = {
  "text.find": call(search).returns<TextHit[]>(),
  "text.replace": call(
    search.extend({
      replacement: z.string(),
      hits: z.array(z.string()).optional().describe("The hits to replace. By default, all"),
    }),
  ).returns<Replaced>(),
  /** Undoes or redoes a replace. Gives how many texts were left alone because they have changed since. */
  "text.change": call(z.object({ changes: z.array(textChange) })).returns<number>(),
  "templates.list": call().returns<OwnTemplate[]>(),
  "templates.save": call(ownTemplate).returns<void>(),
  "templates.delete": call(byName).returns<void>(),
  "sites.list": call().returns<Site[]>(),
  "sites.save": call(site).returns<void>(),
  "sites.delete": call(byName).returns<void>(),
  "paste.copies": call(z.object({ id: personaId })).returns<Pasted[]>(),
  /** Puts the text on the clipboard, and remembers it. */
  "paste.copy": call(
    z.object({ id: personaId, site: z.string(), variant: z.string().optional() }),
  ).returns<void>(),
};
