/** Drives the use cases in random order in a real process, which is killed or meets failing writes on the way. */
import { rmSync } from "node:fs";
import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { CONFLICT_TAG } from "../../shared/library/shelf.ts";
import { draftOf } from "../../shared/persona/draft-of.ts";
import { Library } from "../library/library.ts";
import { PLACES, revisionOf } from "../library/records.ts";
import { checkLibrary } from "../library/safekeeping/check.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { MOVES } from "./testing/moves.ts";
import { buildFaultyStudio, studioProcess } from "./testing/studio-process.ts";

const KILLS = Number(process.env.KILLS ?? 15);
const SEED = process.env.SEED ?? "1";
const MOVES_A_LIBRARY = 40;
const FAULTS = ["kill", "kill", "kill", "kill", "full", "error", undefined, undefined, undefined, undefined];

function dice(seed) {
  let rolls = 0;
  const hex = () => sha256(`${seed} ${rolls++}`);
  return {
    pick: (items) => items[Number.parseInt(hex().slice(0, 8), 16) % items.length],
    // One long word, so that a merge takes it whole or not at all.
    write: hex,
  };
}

/** The model is what the disk held after the last move: every persona, with every text in it or its history. */
async function observe(library) {
  const personas = [];
  for (const place of PLACES) {
    for (const id of await library.records.ids(place)) {
      const record = await library.get(id);
      const [text, versions] = [record.body.content, await library.history.list(id)];
      personas.push({
        ...{
          id,
          place,
          text,
          draft: draftOf(record),
          revision: revisionOf(record),
          copiedFrom: record.copiedFrom,
        },
        held: [text, ...versions.map(({ draft }) => draft.body.content)],
        tags: record.tags.filter((tag) => tag !== CONFLICT_TAG),
        isLinked: Boolean(record.links?.length),
      });
    }
  }
  // Ids are random, so they must not decide what is picked.
  return new Map(
    personas.sort((a, b) => a.held.join().localeCompare(b.held.join())).map((each) => [each.id, each]),
  );
}

/** What must hold whether the move was acknowledged, failed or was killed. */
function expectNothingLost(before, after, move) {
  for (const was of before.values()) {
    if (was.id === move.erases) continue;
    const now = after.get(was.id);
    if (!move.touches?.includes(was.id)) {
      expect(now).toEqual(was);
      continue;
    }
    const copies = [...after.values()].filter(
      ({ id, copiedFrom }) => copiedFrom === was.id && !before.has(id),
    );
    expect([...now.held, ...copies.map(({ text }) => text)]).toEqual(expect.arrayContaining(was.held));
    expect([was.text, ...(move.texts ?? [])]).toContain(now.text);
    expect(now.tags).toEqual(expect.arrayContaining(was.tags));
    if (!move.moves) expect(now.place).toBe(was.place);
  }
}

async function liveOneLibrary(program, seed, tally, stepsOf) {
  const [home, folder, { pick, write }] = [scratchFolder(), scratchFolder(), dice(seed)];
  const [library, studio] = [await Library.open(home), studioProcess(program, home)];
  const scene = { home, folder, pick, write, app: {}, backups: [] };
  const trail = [];
  let model = new Map();
  try {
    while (trail.length < MOVES_A_LIBRARY && tally.killed < KILLS) {
      const kind = pick(Object.keys(MOVES));
      const move = MOVES[kind]({ ...scene, personas: [...model.values()] });
      if (!move?.name) continue;
      const { name, input } = move;
      const faultKind = stepsOf[kind] && pick(FAULTS);
      const fault = faultKind && { kind: faultKind, step: pick(range(1, stepsOf[kind] + 1)) };
      trail.push(`${kind} ${JSON.stringify(fault ?? "")}`);

      const outcome = await studio.call({ name, input, fault });
      const error = outcome.error ?? (outcome.result && move.failed?.(outcome.result));
      const isAcknowledged = !outcome.isKilled && !error;
      tally[outcome.isKilled ? "killed" : error ? "failed" : "acknowledged"]++;
      if (!fault) {
        expect(error).toBeFalsy();
        stepsOf[kind] = outcome.steps;
      }
      // A purge that is cut short stays in the trash, to be done again.
      if (move.erases && !isAcknowledged) expect((await studio.call({ name, input })).error).toBeUndefined();

      const after = await observe(library);
      expectNothingLost(model, after, move);
      if (isAcknowledged || move.erases) move.holds(after, outcome.result);
      const { damaged, unfinishedRestore } = await checkLibrary(library);
      expect(damaged).toEqual([]);
      if (kind === "restore" && isAcknowledged) expect(unfinishedRestore).toBeNull();
      model = after;
    }
  } catch (error) {
    throw Object.assign(error, { message: `${error.message}\nLibrary ${seed}, after:\n${trail.join("\n")}` });
  } finally {
    studio.stop();
  }
  for (const path of [home, folder]) rmSync(path, { recursive: true, force: true });
}

test(`nothing that was acknowledged is lost in ${KILLS} kills`, { timeout: KILLS * 20_000 }, async () => {
  const program = await buildFaultyStudio();
  const [tally, stepsOf] = [{ libraries: 0, acknowledged: 0, failed: 0, killed: 0 }, {}];
  while (tally.killed < KILLS) {
    await liveOneLibrary(program, `${SEED}.${tally.libraries++}`, tally, stepsOf);
    if (process.env.KILLS) process.stdout.write(`${JSON.stringify(tally)}\n`);
  }
});
