/** Marinara, by its API. It has no sign-in from its own machine, no push, and no place for an id of ours. */
import { pick, pickBy } from "es-toolkit";
import { applyPatch, compose } from "../../../../codecs/carriers/patch.ts";
import { dataUri } from "../../../../codecs/carriers/picture.ts";
import { Wire } from "../../../../codecs/carriers/wire.ts";
import { filingValues, flatRowCodec } from "../../../../codecs/platforms/marinara/record.ts";
import { envelopeTarget } from "../../../../codecs/platforms/marinara/target.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import type { Adapter, Listed, Session } from "../../adapter.ts";
import { AppClient, originOf } from "../http.ts";
import { listedFrom, pathTo } from "../listed.ts";
import { assertIsApp } from "../same-port.ts";
import { lorebooksOn } from "./lorebooks.ts";

const PERSONAS = "/api/characters/personas";
const at = (key: string): string => pathTo(PERSONAS, key);

function listed(record: Wire): Listed {
  return { ...listedFrom(record, flatRowCodec), pictureMark: record.get("avatarPath").trimmed() };
}

function sessionOn(client: AppClient): Session {
  /** A write to a persona that is gone answers 200, with `null`. */
  async function change(path: string, method: string, body: unknown): Promise<Wire> {
    const { json } = await client.call(path, { method, body });
    if (json.isObject) return json;
    throw new StudioError("not-found", "It was deleted in Marinara just now.");
  }
  return {
    lorebooks: lorebooksOn(client),
    async list() {
      const { json } = await client.call(`${PERSONAS}/list`);
      if (Array.isArray(json.value)) return json.items().map(listed);
      throw new StudioError("wrong-app", `${client.origin} did not send Marinara's list of personas.`);
    },
    async read(key) {
      const { status, json } = await client.call(at(key), { allow: [404] });
      return status === 404 || !json.isObject ? undefined : listed(json);
    },
    async picture({ pictureMark }) {
      const reply = pictureMark ? await client.call(pictureMark, { allow: [404] }) : undefined;
      return reply?.status === 200 ? reply.bytes : undefined;
    },
    // The time of creation is the one thing that we can choose and the user cannot change.
    create: async ({ draft }, { agreedAt }) =>
      listed(await change(PERSONAS, "POST", { name: draft.body.name, createdAt: agreedAt })),
    isMadeFor: ({ row }, { agreedAt }) => row.record.get("createdAt").text() === agreedAt,
    // Builds differ in their keys, and drop any other without a word.
    values(draft, filing, { row: { record } }) {
      const values = { ...flatRowCodec.values(draft, record), ...filingValues(filing, record) };
      return pickBy(values, (_, key) => Object.hasOwn(record.value as object, key));
    },
    async write({ key, row: { record } }, values) {
      const body = Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, applyPatch(record.get(name).value, value)]),
      );
      const reply = await change(at(key), "PATCH", body);
      return listed(
        new Wire(compose(record.value, pick(reply.value as Record<string, unknown>, Object.keys(values)))),
      );
    },
    async writePicture({ key }, { picture }) {
      return (await change(`${at(key)}/avatar`, "POST", { avatar: picture && dataUri(picture) }))
        .get("avatarPath")
        .trimmed();
    },
    async removePicture({ key }) {
      await change(at(key), "PATCH", { avatarPath: null });
    },
  };
}

export const marinaraAdapter: Adapter = {
  id: "marinara",
  label: "Marinara",
  reachedBy: "address",
  target: envelopeTarget,
  afterWriting:
    "Reload any open Marinara tab before you edit there: it is not told of changes, and saves its old copy whole.",
  async connect(typed) {
    const place = originOf(typed);
    return { place, version: (await assertIsApp(place, "Marinara")).get("version").text() };
  },
  open: ({ place }) => sessionOn(new AppClient("Marinara", place, { "x-marinara-csrf": "1" })),
};
