/** The studio and three apps under random use. SIMULATION_RUNS makes the run longer. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../../codecs/testing/arbitraries.ts";
import { simulation, step } from "./testing/simulation.ts";

const RUNS = Number(process.env.SIMULATION_RUNS ?? 6);

test(
  "every sync settles, with no duplicate, no back and forth and no text lost",
  { timeout: RUNS * 60_000 },
  () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(step, { minLength: 25, maxLength: 45 }),
        fc.constantFrom("ours", "theirs"),
        async (steps, prefer) => {
          const world = await simulation();
          try {
            for (const each of steps) await world.take(each);
            await world.recover(prefer);
            const writesBefore = world.writes();
            expect(await world.outcomes()).toEqual(Array(6).fill("same"));
            expect(world.writes()).toBe(writesBefore);
            const [ours, ...theirs] = await world.contents();
            expect([ours.length, ...theirs]).toEqual([2, ours, ours, ours]);
          } catch (error) {
            error.message += `\n${world.log.join("\n")}`;
            throw error;
          } finally {
            world.close();
          }
        },
      ),
      { ...seeded(RUNS), endOnFailure: true },
    ),
);
