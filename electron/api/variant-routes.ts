import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { personaBody } from "../../shared/persona/persona.ts";
import { addBlock, addSharedBlock, changeBlock, removeBlock, switchBlock } from "../use-cases/blocks.ts";
import { resolveId, setFields, showPersona } from "../use-cases/personas.ts";
import { choosePortrait, removePortrait } from "../use-cases/portrait-list.ts";
import type { Studio } from "../use-cases/use-case.ts";
import {
  addVariant,
  combineAsVariants,
  removeVariant,
  renameVariant,
  resetVariant,
  splitVariant,
} from "../use-cases/variants.ts";
import { answers, jsonBody, personaParams } from "./route-parts.ts";

const shown = z.object({
  id: z.string(),
  body: personaBody,
  text: z.string().describe("What an app with one text box gets"),
  variants: z.array(z.object({ id: z.string(), name: z.string() })),
  overrides: z.array(z.string()).optional().describe("For a variant: where it does not follow the base"),
});
const responses = answers("The persona, or that variant of it, as it is now", shown);

export function addVariantRoutes(app: OpenAPIHono, studio: Studio): void {
  const show = async (id: string, variant?: string): Promise<z.infer<typeof shown>> =>
    shown.parse(await showPersona(studio, { id, variant }));

  app.openapi(
    {
      method: "get",
      path: "/v1/personas/{id}/resolved",
      operationId: "resolvePersona",
      request: { params: personaParams, query: addBlock.input.pick({ variant: true }) },
      responses,
    },
    async (context) =>
      context.json(
        await show(
          await resolveId(studio, context.req.valid("param").id),
          context.req.valid("query").variant,
        ),
        200,
      ),
  );

  const changes = {
    blocks: ["addBlock", addBlock],
    "blocks/switch": ["switchBlock", switchBlock],
    "blocks/change": ["changeBlock", changeBlock],
    "blocks/add-shared": ["addSharedBlock", addSharedBlock],
    "blocks/remove": ["removeBlock", removeBlock],
    "portraits/use": ["choosePortrait", choosePortrait],
    "portraits/remove": ["removePortrait", removePortrait],
    fields: ["setFields", setFields],
    variants: ["addVariant", addVariant],
    "variants/rename": ["renameVariant", renameVariant],
    "variants/reset": ["resetVariant", resetVariant],
    "variants/remove": ["removeVariant", removeVariant],
    "variants/combine": ["combineAsVariants", combineAsVariants],
    "variants/split": ["splitVariant", splitVariant],
  } as const;
  for (const [path, [operationId, change]] of Object.entries(changes)) {
    const body = jsonBody("The change", (change.input as z.ZodObject).omit({ id: true }).strict());
    app.openapi(
      {
        method: "post",
        path: `/v1/personas/{id}/${path}`,
        operationId,
        request: { params: personaParams, body },
        responses,
      },
      async (context) => {
        const id = await resolveId(studio, context.req.valid("param").id);
        const input = context.req.valid("json") as { variant?: string };
        const made = await change(studio, { ...input, id } as never);
        const isNameGone = [renameVariant, removeVariant, splitVariant].some((each) => each === change);
        const shownId = change === splitVariant ? String(made) : id;
        return context.json(await show(shownId, isNameGone ? undefined : input.variant), 200);
      },
    );
  }
}
