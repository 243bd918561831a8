/** What helps to connect an app: finding it, and the piece of ours that runs inside it. */
import { z } from "zod";
import { StudioError } from "../../shared/studio-error.ts";
import type { CompanionState, Connection, UsualPlace } from "../../shared/sync/connection.ts";
import type { Companion } from "../sync/adapter.ts";
import { ADAPTERS, adapterFor } from "../sync/apps/index.ts";
import { Connections } from "../sync/connections.ts";
import { defineUseCase, type Workbench } from "./use-case.ts";

const one = z.object({ connection: z.string() });

const find = ({ home }: Workbench, typed: string): Promise<Connection> => new Connections(home).find(typed);

async function stateOf(companion: Companion, connection: Connection): Promise<CompanionState> {
  return { label: companion.label, purpose: companion.purpose, ...(await companion.state(connection)) };
}

async function change(connection: Connection, action: "install" | "remove"): Promise<CompanionState> {
  const { companion, label } = adapterFor(connection.app);
  if (!companion) throw new StudioError("usage", `${label} needs no extension.`);
  await companion[action](connection);
  return stateOf(companion, connection);
}

/** Those that are connected already are listed too. */
export const findUsualPlaces = defineUseCase(z.void(), async ({ env }: Workbench): Promise<UsualPlace[]> => {
  const found = ADAPTERS.map(async ({ id, usualPlaces }) =>
    ((await usualPlaces?.(env)) ?? []).map((place) => ({ app: id, ...place })),
  );
  return (await Promise.all(found)).flat();
});

/** A folder with none stands for itself, so that connecting it names what is wrong. */
export const findPlacesIn = defineUseCase(
  z.object({ app: z.string(), folder: z.string() }),
  async (_: Workbench, { app, folder }): Promise<UsualPlace[]> => {
    const found = await adapterFor(app).placesIn?.(folder);
    return (found?.length ? found : [{ place: folder }]).map((place) => ({ app, ...place }));
  },
);

/** Null for an app that needs none. */
export const companionState = defineUseCase(one, async (studio: Workbench, { connection: typed }) => {
  const connection = await find(studio, typed);
  const { companion } = adapterFor(connection.app);
  return companion ? stateOf(companion, connection) : null;
});

/** Also updates it. */
export const installCompanion = defineUseCase(one, async (studio: Workbench, { connection }) =>
  change(await find(studio, connection), "install"),
);

export const removeCompanion = defineUseCase(one, async (studio: Workbench, { connection }) =>
  change(await find(studio, connection), "remove"),
);
