/** A connected copy stays its persona's through what happens around the link. */
import { describe, expect, test } from "vitest";
import { addOne } from "../library/testing/scratch-library.ts";
import { connectionStates } from "../use-cases/connection-states.ts";
import { listCopies } from "../use-cases/links.ts";
import { APP_IDS } from "./testing/apps.ts";
import { connectedTo } from "./testing/connected.ts";

const ASH = { body: { name: "Ash", content: "I tend the bar.", sections: { quirks: "Hums at night." } } };
const SHORT = { id: "s", name: "Short", overrides: ["content"], body: { name: "", content: "Barkeep." } };

describe.each(APP_IDS)("a linked variant is deleted: %s", (id) => {
  async function deleted() {
    const scene = await connectedTo([id]);
    const ours = await addOne(scene.library, { ...ASH, variants: [SHORT] });
    await scene.link(ours, "Short");
    await scene.sync();
    const setVariants = (variants) => scene.library.edit(ours, (draft) => ({ ...draft, variants }));
    await setVariants(undefined);
    const { key, description } = await scene.app.only();
    await scene.app.edit(key, { description: description.replace("Hums", "Sings") });
    return { ...scene, ours, setVariants };
  }

  test("its copy is reported, left as it is, and not brought in as another persona", async () => {
    const { studio, library, ours, app, sync, pull } = await deleted();
    const lost = { hasLostVariant: true };
    expect(await sync()).toMatchObject([{ id: ours, outcome: "missing", ...lost }]);
    expect(await connectionStates(studio)).toMatchObject([{ troubles: [{ state: "missing", ...lost }] }]);
    expect(await listCopies(studio, { id: ours })).toMatchObject([lost]);
    await pull();
    expect(await library.catalogue.all("personas")).toHaveLength(1);
    expect((await app.only()).description).toBe("Barkeep.\n\nQuirks: Sings at night.");
  });

  test("linking again gives that same copy the base, and keeps what was typed there", async () => {
    const { ours, app, link, outcomes } = await deleted();
    await link(ours);
    expect([await outcomes(), await outcomes()]).toEqual([["merged"], ["same"]]);
    expect(await app.list()).toMatchObject([{ description: "I tend the bar.\n\nQuirks: Sings at night." }]);
  });

  test("it goes on when the variant is brought back", async () => {
    const { app, outcomes, setVariants } = await deleted();
    await outcomes();
    await setVariants([SHORT]);
    expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
    expect(await app.list()).toMatchObject([{ description: "Barkeep.\n\nQuirks: Sings at night." }]);
  });
});
