import { PNG } from "pngjs";
import { Library, type NewPersona } from "../library.ts";

const GIVEN = [
  "Wren",
  "Tobias",
  "Zoë",
  "Odile",
  "Bram",
  "Juniper",
  "Søren",
  "Inés",
  "ليلى",
  "さくら",
  "Pip",
  "Maeve",
];
const FAMILY = ["Halloway", "Fenn", "Marsh", "Tolliver", "Vale", "Okafor", "Lindqvist", "Duarte", "Nakamura"];
const WORDS =
  `lantern harbour quiet salt ledger winter copper thread orchard letter river smoke glass patient wary
  laughs mends collects remembers avoids carries hums café naïve 灯台 古い 手紙 a the and with of her his their`.split(
    /\s+/,
  );
const TAGS = ["fantasy", "modern", "sci-fi", "noir", "cosy", "horror"];
const FOLDERS = [undefined, "Campaigns", "One-shots", "Drafts"];
const PORTRAITS = 60;

/** Park and Miller's generator: the same library on every run. */
export function seededRandom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

export function prose(random: (below: number) => number, length: number): string {
  let text = "";
  while (text.length < length) {
    text += WORDS[random(WORDS.length)] + (random(12) ? " " : random(5) ? ". " : ".\n\n");
  }
  return text.slice(0, length);
}

function portrait(index: number): Buffer {
  const png = new PNG({ width: 128, height: 192 });
  for (let pixel = 0; pixel < 128 * 192; pixel++) {
    png.data.set([(index * 47) % 256, 60 + (pixel >> 7) / 2, (index * 101) % 256, 255], pixel * 4);
  }
  return PNG.sync.write(png);
}

/**
 * Fills `home` with `count` personas of about 2,000 characters each, plus any `extra` ones, and leaves the
 * index as the window would. Returns the ids of the extra ones.
 */
export async function fillLibrary(home: string, count: number, extra: NewPersona[] = []): Promise<string[]> {
  const random = seededRandom(1);
  const library = await Library.open(home);
  const portraits = await Promise.all(
    Array.from({ length: Math.min(count, PORTRAITS) }, (_, index) => library.blobs.put(portrait(index))),
  );
  await library.add(
    Array.from(
      { length: count },
      (_, index): NewPersona => ({
        body: {
          name: `${GIVEN[random(GIVEN.length)]} ${FAMILY[random(FAMILY.length)]} ${random(count)}`,
          content: prose(random, 1200),
          sections: { appearance: prose(random, 400), history: prose(random, 400) },
          identity: { tagline: prose(random, 40) },
          media: { portrait: { role: "portrait", ref: portraits[index % portraits.length] as string } },
        },
        tags: [TAGS[random(TAGS.length)] as string],
        folder: FOLDERS[random(FOLDERS.length)],
        favourite: random(40) === 0,
      }),
    ),
  );
  const ids = await library.add(extra);
  await library.list({ search: "a" });
  await library.close();
  return ids;
}
