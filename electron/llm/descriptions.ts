import { join } from "node:path";
import { compact, orderBy, uniqBy } from "es-toolkit";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import type { DescriptionState } from "../../shared/ipc/models.ts";
import { type BoardDescription, boardDescription, type DescriptionKey } from "../../shared/llm/chat.ts";
import { modelName, takesImages } from "../../shared/llm/providers.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { mapFiles, namesIn, writeJson } from "../files/durable-files.ts";
import { claimDescriptions, descriptionsClaimedBy, descriptionsFolder } from "../library/model-work.ts";
import { readIfSound } from "../library/stored-json.ts";
import type { BoardPicture } from "./board-message.ts";
import { descriptionRequest, parseDescription } from "./description-prompt.ts";
import type { Endpoint } from "./endpoint.ts";
import { picturesToDescribe } from "./fit-description.ts";
import { streamReply } from "./sdk.ts";

/** Raise it when the prompt or the bounds change. */
const VERSION = 1;

const digest = (value: unknown): string => sha256(JSON.stringify(value));

const keyOf = ({ model, createdAt }: DescriptionKey): string => digest([model, createdAt]);

/** Descriptions of boards, stored by pictures and roles. None replaces another. A failure lasts only as long as the process. */
export class Descriptions {
  readonly #home: string;
  readonly #running = new Map<string, Promise<DescriptionState>>();
  readonly #failures = new Map<string, string>();

  constructor(home: string) {
    this.#home = home;
  }

  /** The latest by any model: one that cannot see depends on another having looked. Sends nothing. */
  async read(pictures: readonly BoardPicture[]): Promise<DescriptionState> {
    const folder = this.#folderOf(pictures);
    return { description: (await storedIn([folder]))[0], error: this.#failures.get(folder) };
  }

  /** As `read`, but pictures that nobody has described get the persona's latest description, marked as such. */
  async readFor(pictures: readonly BoardPicture[], id: string | undefined): Promise<DescriptionState> {
    const state = await this.read(pictures);
    if (!id || pictures.length === 0) return state;
    if (state.description) return this.claim(pictures, id).then(() => state);
    const [earlier] = await storedIn(await descriptionsClaimedBy(this.#home, id));
    return { ...state, description: earlier && { ...earlier, isOutdated: true } };
  }

  /** All that were written of these pictures or of the persona's earlier boards, newest first. */
  async list(pictures: readonly BoardPicture[], id: string): Promise<BoardDescription[]> {
    const present = await storedIn([this.#folderOf(pictures)]);
    const claimed = await storedIn(await descriptionsClaimedBy(this.#home, id));
    const all = [...present, ...claimed.map((each) => ({ ...each, isOutdated: true }))];
    return orderBy(uniqBy(all, keyOf), ["createdAt"], ["desc"]);
  }

  /** Puts one of `list` in use. One of an earlier board then counts as a description of these pictures. */
  async choose(pictures: readonly BoardPicture[], id: string, key: DescriptionKey): Promise<void> {
    const found = (await this.list(pictures, id)).find((each) => keyOf(each) === keyOf(key));
    if (!found) throw new StudioError("not-found", "That description is no longer in the library.");
    const folder = this.#folderOf(pictures);
    await store(folder, { ...found, chosenAt: new Date().toISOString() });
    this.#failures.delete(folder);
  }

  /** This model's description, as stored unless `again` is set. Callers at the same time share one call. */
  describe(
    pictures: readonly BoardPicture[],
    endpoint: Endpoint,
    { again = false, signal }: { again?: boolean; signal?: AbortSignal } = {},
  ): Promise<DescriptionState> {
    const folder = this.#folderOf(pictures);
    const model = modelName(endpoint);
    const job = join(folder, digest(model));
    const run = async (): Promise<DescriptionState> => {
      try {
        const cached = again ? undefined : (await storedIn([folder])).find((each) => each.model === model);
        const description = cached ?? (await ask(pictures, endpoint, signal));
        if (!cached) await store(folder, description);
        this.#failures.delete(folder);
        return { description };
      } catch (error) {
        if (signal?.aborted) this.#failures.delete(folder);
        else this.#failures.set(folder, messageOf(error));
        return await this.read(pictures);
      } finally {
        this.#running.delete(job);
      }
    };
    const running = this.#running.get(job) ?? run();
    this.#running.set(job, running);
    return running;
  }

  /** Notes that the persona uses what is stored for these pictures, which then lasts as long as it does. */
  claim(pictures: readonly BoardPicture[], id: string): Promise<void> {
    return claimDescriptions(this.#folderOf(pictures), id);
  }

  #folderOf(pictures: readonly BoardPicture[]): string {
    return join(
      descriptionsFolder(this.#home),
      digest([VERSION, pictures.map(({ role, isSheet, base64 }) => [role, isSheet, base64])]),
    );
  }
}

function store(folder: string, description: BoardDescription): Promise<void> {
  return writeJson(join(folder, `${keyOf(description)}.json`), boardDescription.parse(description));
}

/** The one that was written or chosen last comes first. */
async function storedIn(folders: string[]): Promise<BoardDescription[]> {
  const paths = await mapFiles(folders, async (folder) =>
    (await namesIn(folder)).filter((name) => name.endsWith(".json")).map((name) => join(folder, name)),
  );
  const stored = await mapFiles(paths.flat(), (path) => readIfSound(path, boardDescription.parse));
  return orderBy(compact(stored), [({ chosenAt, createdAt }) => chosenAt ?? createdAt], ["desc"]);
}

async function ask(
  pictures: readonly BoardPicture[],
  endpoint: Endpoint,
  signal?: AbortSignal,
): Promise<BoardDescription> {
  if (pictures.length === 0)
    throw new StudioError("empty-board", "The image board has no pictures to describe.");
  if (!takesImages(endpoint)) {
    throw new StudioError(
      "no-image-input",
      `${endpoint.model} does not take images. Describe the board once with a model that does; every model can then use that description.`,
    );
  }
  const shown = await picturesToDescribe(pictures, endpoint, signal);
  const { text, ending } = await streamReply(endpoint, descriptionRequest(shown), { signal });
  if (ending === "stopped") throw new StudioError("cancelled", "The description was stopped.");
  if (ending === "length") {
    throw new StudioError(
      "cut-short",
      `${endpoint.model} reached its length limit before it finished. Try again, or give the server a longer context.`,
    );
  }
  return {
    ...parseDescription(text, pictures),
    ...(shown.length < pictures.length && { picturesLeftOut: pictures.length - shown.length }),
    model: modelName(endpoint),
    createdAt: new Date().toISOString(),
  };
}
