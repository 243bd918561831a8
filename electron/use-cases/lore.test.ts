import { expect, onTestFinished, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { runCli } from "../../e2e/support/cli.ts";
import { asTurns } from "../../shared/llm/chat.ts";
import { newEntry } from "../../shared/lorebook/entry.ts";
import { withLorebook, withoutLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { editThrough, withVariantAdded } from "../../shared/persona/variants.ts";
import { startApi } from "../api/server.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { openStudio } from "./open-studio.ts";
import { buildPrompt } from "./prompt.ts";

const ENTRIES = [
  { title: "Fen", keys: ["fen"], content: "FEN of {{user}}, by the mill." },
  { title: "Mill", keys: ["mill"], content: "MILL.", position: "after-character" },
  {
    title: "Rain",
    keys: ["fen"],
    content: "RAIN.",
    position: "at-depth",
    depth: 1,
    role: "user",
    probability: 40,
  },
  { title: "Fe", keys: ["fe"], content: "IRON.", caseSensitive: true, position: "author-note-top" },
  { title: "Lost", content: "LOST." },
];

async function scene() {
  const studio = await openStudio(scratchFolder());
  onTestFinished(studio.close);
  const add = async (name, entries) => ({
    name,
    id: await studio.library.lorebooks.add({ name, settings: {}, entries: entries.map(newEntry) }),
  });
  const [marsh, space] = [
    await add("Marsh", ENTRIES),
    await add("Space", [{ constant: true, content: "STARS." }]),
  ];
  const base = withLorebook({ body: { name: "Wren", content: "PERSONA." } }, marsh);
  const [id] = await studio.library.add([
    editThrough(withVariantAdded(base, "v", "Space"), "Space", (plain) =>
      withLorebook(withoutLorebook(plain, marsh.id), space),
    ),
  ]);
  const history = asTurns(["Hello.", "To the fen."]);
  const prompt = (asked) => buildPrompt(studio, { id, history, takesImages: false, ...asked });
  return { studio, id, book: marsh.id, prompt, run: (...args) => runCli(studio.home, args) };
}

const MARKS = /[A-Z]{4,}|This is|You play|Hello|To the/g;
const shapeOf = ({ messages }) => messages.map(({ role, content }) => `${role}: ${content.match(MARKS)}`);

test.each([
  ["sillytavern", ["system: This is,PERSONA,You play,MILL"]],
  // It has no whole words by default, and puts lore around the main prompt.
  ["lumiverse", ["system: This is,MILL,PERSONA,You play", "system: IRON"]],
  // It has no recursion by default, and its export has the author's note as a depth.
  ["marinara", ["system: This is,You play,PERSONA", "system: IRON"]],
])("a prompt for %s has the lore where that app puts it", async (lens, head) => {
  const built = await (await scene()).prompt({ lens });
  expect(shapeOf(built)).toEqual([...head, "assistant: Hello", "user: RAIN", "user: To the"]);
  const order = lens === "lumiverse" ? /^FEN of Wren/ : /for them\.\s+FEN of Wren/;
  expect(built.messages[0].content).toMatch(order);
  expect(built.text).toContain("FEN of Wren");
});

test("a variant has its own lorebooks, and one that cannot be sent is named", async () => {
  const { studio, book, prompt } = await scene();
  expect(await prompt({ variant: "Space" })).toMatchObject({
    lore: [{ title: "Untitled", reason: "It is always sent." }],
    text: expect.stringMatching(/PERSONA\.\s+STARS\.$/),
  });
  expect(await prompt({ lens: "risu" })).toMatchObject({
    lore: [],
    loreNotes: [expect.stringContaining("do not reach")],
  });
  await studio.library.lorebooks.trash([book]);
  expect(await prompt({})).toMatchObject({ lore: [], loreNotes: [expect.stringContaining("in the trash")] });
});

test("the command line tests a lorebook, and puts a chat to a prompt", async () => {
  const { id, book, run } = await scene();
  const args = ["lorebooks", "test", book.slice(0, 8), "--text", "To the fen."];
  expect(JSON.parse((await run(...args, "--json")).stdout)).toEqual([
    { title: "Fen", reason: "“fen” is in the latest message." },
    { title: "Rain", reason: "“fen” is in the latest message. It is sent 40% of the time." },
    { title: "Mill", reason: "“mill” is in the text of “Fen”." },
  ]);
  expect((await run(...args, "--text", "On.", "--lens", "sillytavern")).stdout).toMatch(
    /^Fired, \d+ tokens.*1 before the latest.*Nearly fired\n {2}Fe: .*Hints\n {2}Lost: It can never fire/s,
  );
  expect(await run(...args, "--lens", "risu")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("do not reach"),
  });
  const messages = JSON.parse((await run("prompt", id, "--message", "The mill.")).stdout);
  expect(shapeOf({ messages })[0]).toBe("system: This is,You play,MILL,PERSONA");
});

test("the preview of a file places the lore that came with it", async () => {
  const args = [
    "preview",
    sample("sillytavern/data/default-user"),
    "--persona",
    "Wren Halloway",
    "--lens",
    "sillytavern",
  ];
  const run = (...more) => runCli(scratchFolder(), [...args, "--message", "lighthouse", ...more]);
  const { text, tokens, lore, tokensWithLore } = JSON.parse((await run("--json")).stdout);
  expect(lore[0]).toMatchObject({
    slot: "after-main",
    entries: expect.arrayContaining([
      { title: expect.any(String), reason: "“lighthouse” is in the latest message." },
    ]),
  });
  expect(tokensWithLore).toBeGreaterThan(tokens);
  expect((await run()).stdout).toContain(`[system: Lore]\n${lore[0].text}\n[system: Your persona]\n${text}`);
});

test("the API tests a lorebook", async () => {
  const { studio, book } = await scene();
  const { url, close } = await startApi(studio, { port: 0, token: "token" });
  onTestFinished(() => void close());
  const response = await fetch(`${url}/v1/lorebooks/${book}/test`, {
    method: "POST",
    headers: { authorization: "Bearer token", "content-type": "application/json" },
    body: JSON.stringify({ messages: ["A mill. Fe."] }),
  });
  expect(await response.json()).toMatchObject({
    fired: [{ title: "Mill" }],
    near: [{ title: "Fe", reason: expect.stringContaining("capitals") }],
    hints: [{ title: "Lost" }],
  });
});
