/** Lumiverse, by its API. */
import { isEqual, omit, pick } from "es-toolkit";
import { compose, type Patch } from "../../../../codecs/carriers/patch.ts";
import { Wire } from "../../../../codecs/carriers/wire.ts";
import { OUR_ID, sharedBlocks, sharedSwitches } from "../../../../codecs/platforms/lumiverse/addons.ts";
import { metadataOf, recordCodec } from "../../../../codecs/platforms/lumiverse/record.ts";
import { archiveTarget } from "../../../../codecs/platforms/lumiverse/targets.ts";
import { withSharedBlocks } from "../../../../codecs/read/gather.ts";
import type { Block } from "../../../../shared/persona/persona.ts";
import type { Adapter, Listed, Session } from "../../adapter.ts";
import { type AppClient, originOf } from "../http.ts";
import { idOf, listedFrom, pathTo } from "../listed.ts";
import { assertIsApp } from "../same-port.ts";
import { clientFor, everyRow, listen, PERSONAS, signIn } from "./client.ts";
import { lorebooksOn } from "./lorebooks.ts";

const ADDONS = "/api/v1/global-addons";
/** In a persona's metadata: the link that it was made for. */
const MADE_FOR = "persona_studio_link";

type Shared = Pick<Block, "shared" | "label" | "text" | "enabled">;

const at = (key: string): string => pathTo(PERSONAS, key);
const markOf = (record: Wire): string | undefined =>
  record.get("image_id").trimmed() ?? record.get("avatar_path").trimmed();
const isShared = ({ shared, outlet }: Block): boolean => shared !== undefined && !outlet;

function listed(record: Wire, addons: Wire[]): Listed {
  const copy = listedFrom(record, recordCodec);
  const metadata = metadataOf(record);
  const switches = sharedSwitches(metadata);
  const row = withSharedBlocks({
    ...copy.row,
    sharedBlocks: sharedBlocks(
      metadata,
      addons.filter((addon) => idOf(addon) in switches),
    ),
  });
  return { ...copy, row, pictureMark: markOf(record) };
}

function sessionOn(client: AppClient): Session {
  let addons: Wire[] = [];
  const readAddons = async (): Promise<Wire[]> => {
    addons = await everyRow(client, ADDONS);
    return addons;
  };

  /** Makes or changes the account's add-on for a shared block, and gives its id. Other personas there may have it too. */
  async function putAddon({ shared, label, text: content }: Shared): Promise<string> {
    const known = addons.find((addon) =>
      [idOf(addon), addon.get("metadata").decoded().get(OUR_ID).text()].includes(shared),
    );
    if (known && isEqual([known.get("label").text(), known.get("content").text()], [label, content]))
      return idOf(known);
    const { json } = known
      ? await client.call(pathTo(ADDONS, idOf(known)), {
          method: "PUT",
          body: { label, content },
        })
      : await client.call(ADDONS, {
          method: "POST",
          body: { label, content, sort_order: addons.length, metadata: { [OUR_ID]: shared } },
        });
    addons = [...addons.filter((addon) => addon !== known), json];
    return idOf(json);
  }

  async function attached(wanted: Shared[], metadata: Wire): Promise<Patch[]> {
    const entries: Patch[] = [];
    for (const block of wanted) {
      const id = await putAddon(block);
      const present = metadata
        .get("attached_global_addons")
        .items()
        .find((entry) => idOf(entry) === id);
      entries.push(compose(present?.value, { id, enabled: block.enabled }));
    }
    return entries;
  }

  return {
    lorebooks: lorebooksOn(client),
    async list() {
      const [records, all] = [await everyRow(client, PERSONAS), await readAddons()];
      return records.map((record) => listed(record, all));
    },
    async read(key) {
      const { status, json } = await client.call(at(key), { allow: [404] });
      return status === 404 ? undefined : listed(json, await readAddons());
    },
    // The avatar route gives the crop when there is one; the image is the whole picture.
    async picture({ key, row: { record } }) {
      const image = record.get("image_id").trimmed();
      const { status, bytes } = await client.call(
        image ? pathTo("/api/v1/images", image) : `${at(key)}/avatar`,
        { allow: [404] },
      );
      return status === 404 ? undefined : bytes;
    },
    async create({ draft }, link) {
      const body = { name: draft.body.name, metadata: { [MADE_FOR]: link.id } };
      return listed((await client.call(PERSONAS, { method: "POST", body })).json, addons);
    },
    isMadeFor: ({ row }, link) => metadataOf(row.record).get(MADE_FOR).text() === link.id,
    values(draft, { folder = "" }, { row: { record } }) {
      const { blocks = [] } = draft.body;
      const own = { ...draft, body: { ...draft.body, blocks: blocks.filter((block) => !isShared(block)) } };
      const shared = blocks
        .filter(isShared)
        .map((block) => pick(block, ["shared", "label", "text", "enabled"]));
      const values = omit(recordCodec.values(own, record), ["attached_world_book_id"]);
      return {
        ...values,
        folder,
        shared: shared.toSorted((a, b) => (a.shared ?? "").localeCompare(b.shared ?? "")),
      };
    },
    async write({ key, row: { record } }, { shared, metadata, ...values }) {
      const stored = metadataOf(record);
      const attaching = shared
        ? { attached_global_addons: await attached(shared as Shared[], stored) }
        : undefined;
      // `metadata` is replaced whole, so all that is not ours goes back as it was just read.
      const body = {
        ...values,
        ...(Boolean(metadata || attaching) && { metadata: compose(stored.value, metadata, attaching) }),
      };
      const { json } = await client.call(at(key), { method: "PUT", body });
      return listed(
        new Wire({
          ...(record.value as object),
          ...pick(json.value as Record<string, unknown>, Object.keys(body)),
        }),
        addons,
      );
    },
    async writePicture({ key }, { picture, wholePicture }) {
      const body = new FormData();
      for (const [part, bytes] of Object.entries({ avatar: picture, original_avatar: wholePicture }))
        if (bytes)
          body.set(part, new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "image/png" }), `${part}.png`);
      return markOf((await client.call(`${at(key)}/avatar`, { method: "POST", body })).json);
    },
    watch: (onChange, signal) => listen(client, onChange, signal),
  };
}

export const lumiverseAdapter: Adapter = {
  id: "lumiverse",
  label: "Lumiverse",
  reachedBy: "address",
  needsSignIn: true,
  target: archiveTarget,
  async connect(typed, credentials) {
    const place = originOf(typed);
    await assertIsApp(place, "Lumiverse");
    const token = await signIn(place, credentials);
    const { json } = await clientFor(place, token).call("/api/v1/system/info", { allow: [403, 404] });
    return {
      place,
      token,
      user: credentials.user?.trim().toLowerCase(),
      version: json.get("backend", "version").text(),
    };
  },
  open: ({ place }, token) => sessionOn(clientFor(place, token)),
  signOut: async ({ place }, token) =>
    void (await clientFor(place, token).call("/api/auth/sign-out", { method: "POST", body: {} })),
};
