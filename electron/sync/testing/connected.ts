import { connect, linkPersonas, pullAll, syncNow } from "../../use-cases/connections.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { Connections } from "../connections.ts";
import { emptyApp } from "./apps.ts";
import { scene } from "./scene.ts";

/** A library that is connected to these apps, each with no personas yet. */
export async function connectedTo(ids, options) {
  const base = await scene();
  const studio = { ...workbench(base.library.home, {}), library: base.library };
  const apps = [];
  for (const id of ids) {
    const app = await emptyApp(id, options);
    // A real Lumiverse allows too few sign-ins for one in every test.
    const { id: connection } =
      app.token && process.env.LUMIVERSE_URL
        ? await new Connections(studio.home).add({ app: id, place: app.place }, app.token)
        : await connect(studio, { app: id, place: app.place, ...app.signIn });
    apps.push({ ...app, connection });
  }
  const sync = (request = {}) => syncNow(studio, request);
  return {
    ...{ ...base, studio, apps, app: apps[0], sync },
    outcomes: async (request) => (await sync(request)).map(({ outcome }) => outcome),
    pull: (app = apps[0]) => pullAll(studio, { connection: app.connection }),
    async link(personas, variant) {
      for (const { connection } of apps)
        await linkPersonas(studio, { connection, ids: [personas].flat(), variant });
    },
  };
}
