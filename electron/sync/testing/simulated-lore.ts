/** The simulation's lorebooks. The first persona has two, which some apps get joined, and the second shares one. */
import { newEntry } from "../../../shared/lorebook/entry.ts";
import { withLorebook } from "../../../shared/lorebook/lorebook-refs.ts";

const BOOKS_OF = [[0, 1], [1]];

export async function simulatedLore({ library, apps }, personas, { sentence, edited, there }) {
  const { lorebooks } = library;
  let count = 0;
  const entry = () => ({ title: `Entry ${++count}`, keys: [`key${count}`], content: sentence() });
  const ids = [];
  for (const name of ["Harbour", "Family"])
    ids.push(await lorebooks.add({ name, settings: {}, entries: [entry(), entry()].map(newEntry) }));
  const records = () => Promise.all(ids.map((id) => lorebooks.get(id)));
  for (const [index, persona] of personas.entries()) {
    const books = (await records()).filter((_, book) => BOOKS_OF[index].includes(book));
    await library.edit(persona, (stored) => books.reduce(withLorebook, stored));
  }
  const entriesIn = async (app, books) => (await Promise.all(books.map(app.lorebooks.entries))).flat();

  return {
    moves: {
      loreHere: (given) =>
        lorebooks.edit(ids[given.book], ({ entries, ...rest }) => {
          const chosen = entries[given.spot % entries.length];
          if (given.deed === "add" || !chosen) return { ...rest, entries: [...entries, newEntry(entry())] };
          const becomes =
            given.deed === "remove" ? [] : { ...chosen, content: edited(chosen.content, given) };
          return { ...rest, entries: entries.flatMap((each) => (each === chosen ? becomes : each)) };
        }),
      loreThere: (given) =>
        there(given, async ({ lorebooks: theirs }, { key }) => {
          const attached = await theirs.attachedTo(key);
          const book = attached[given.book % attached.length];
          if (!book) return;
          const entries = await theirs.entries(book);
          const chosen = entries[given.spot % entries.length];
          if (given.deed === "add" || !chosen) await theirs.addEntry(book, entry());
          else if (given.deed === "remove") await theirs.removeEntry(book, chosen.id);
          else await theirs.editEntry(book, chosen.id, { content: edited(chosen.content, given) });
        }),
    },
    everything: () =>
      Promise.all([
        records(),
        ...ids.map((id) => lorebooks.history.list(id)),
        ...apps.map(async (app) =>
          entriesIn(
            app,
            (await app.lorebooks.list()).map(({ key }) => key),
          ),
        ),
      ]),
    /** The texts of a persona's entries. */
    here: async (persona) =>
      (await records())
        .filter((_, book) => BOOKS_OF[personas.indexOf(persona)].includes(book))
        .flatMap(({ entries }) => entries.map(({ content }) => content)),
    there: async (app, key) =>
      (await entriesIn(app, await app.lorebooks.attachedTo(key))).map(({ content }) => content),
  };
}
