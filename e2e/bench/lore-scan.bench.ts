import { expect, test } from "@playwright/test";
import { median, range } from "es-toolkit";
import { patternRunner } from "../../electron/lore/run-patterns.ts";
import { newEntry } from "../../shared/lorebook/entry.ts";
import { scanLorebooks } from "../../shared/lorebook/scan.ts";
import { report, timed } from "../support/bench.ts";

const [SMALL, LARGE] = [500, 5000];
const TIMES = LARGE / SMALL;
const ROUNDS = 9;
const TEXT = "The keeper writes down every ship that did not come. ".repeat(8);
const CHAT = [{ text: TEXT }, { text: `${TEXT} Have you been to place0?` }];

/** For each shape of lorebook, the entries that an entry's text names. */
const SHAPES = {
  "one entry fires": () => [],
  "each entry fires the next": (index) => [index + 1],
  "each entry fires ten more": (index) => range(1, 11).map((step) => index * 10 + step),
};

for (const [shape, named] of Object.entries(SHAPES)) {
  test(`a scan in which ${shape}`, async () => {
    const scanning = (count: number, times: number) => {
      const entries = range(count).map((index) =>
        newEntry({
          keys: [index % 10 === 9 ? `/\\bplace${index}\\b/i` : `place${index}`, `alias${index}`],
          content:
            TEXT +
            named(index)
              .map((other) => `See place${other}.`)
              .join(" "),
        }),
      );
      const books = [{ id: "book", draft: { entries, settings: {} } }];
      const scan = () => scanLorebooks(books, CHAT, { runPatterns: patternRunner() });
      expect(scan().fired).toHaveLength(named(0).length ? count : 1);
      return async () => (await timed(() => range(times).map(scan))) / times;
    };
    // The small one is scanned ten times over, so that both meet as many garbage collections.
    const [small, large] = [scanning(SMALL, TIMES), scanning(LARGE, 1)];
    const rounds = [];
    for (const _round of range(ROUNDS)) rounds.push([await large(), await small()]);
    const [slow, quick] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    const detail = `${slow.toFixed(1)} against ${quick.toFixed(1)} ms`;
    report(`5,000 entries against 500, when ${shape}`, slow / quick, { atMost: 12 }, { detail });
  });
}
