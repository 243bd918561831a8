import { renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { filesUnder, scratchFolder } from "../library/testing/scratch-library.ts";
import { MAX_CHARACTERS_PER_ROLE, parseDescription } from "./description-prompt.ts";
import { Descriptions } from "./descriptions.ts";
import { type MockProvider, startMockProvider } from "./testing/mock-provider.ts";
import { CLIP, FACE } from "./testing/request-input.ts";

const pictures = [FACE, CLIP];
const sections = { appearance: "Straw hat.", vibe: "Drowsy." };

describe("reading a reply", () => {
  it.each([
    "Appearance: Straw hat.\nVibe: Drowsy.",
    "Appearance: Straw hat. Vibe: Drowsy.",
    "Here you are.\r\n\r\n**Appearance:** Straw\r\nhat.\r\n\r\n**Vibe**: Drowsy.",
    "Appearance: Straw hat.\nVibe: Drowsy.\n\nLet me know if you'd like more detail!",
    "## VIBE\nDrowsy.\n\n## APPEARANCE\nStraw hat.",
    "1. Appearance - Straw hat.\n2. Vibe — Drowsy.",
    "<think>\nAppearance: hmm.\n</think>\nAppearance: Straw hat.\nVibe: Drowsy.",
    "### 🎨 Appearance\n- Straw hat\n\n---\n\n### ✨ Vibe\n* **Drowsy**.",
    "**Appearance (from the references):** Straw hat.\n\n*Vibe (mood):* Drowsy.",
    '```json\n{\n  "Appearance": "Straw hat.",\n  "Vibe": "Drowsy."\n}\n```',
    '{"appearance": "Straw hat.", "vibe": "Drowsy."}',
  ])("takes %j", (reply) => {
    expect(parseDescription(reply, pictures)).toEqual(sections);
  });

  it.each(["A long sentence goes here. ", "word ", "長", "😀"])(
    "bounds each role on its own, with %j",
    (unit) => {
      const { appearance, vibe } = parseDescription(
        `Appearance: ${unit.repeat(900)}\nVibe: Drowsy.`,
        pictures,
      );
      expect(appearance.length).toBeLessThanOrEqual(MAX_CHARACTERS_PER_ROLE);
      expect(appearance.length).toBeGreaterThan(MAX_CHARACTERS_PER_ROLE / 2);
      expect([appearance.isWellFormed(), vibe]).toEqual([true, "Drowsy."]);
    },
  );

  it("never takes a look from a board that has only vibe pictures", () => {
    expect(parseDescription("Appearance: A cat.\nVibe: Drowsy.", [CLIP])).toEqual({
      appearance: "",
      vibe: "Drowsy.",
    });
  });

  it("needs headings only when there are two roles to keep apart", () => {
    expect(parseDescription("Straw hat.", [FACE]).appearance).toBe("Straw hat.");
    expect(() => parseDescription("Straw hat, drowsy.", pictures)).toThrow("did not describe the appearance");
  });

  it.each([
    "I'm sorry, I can't help with people in images.",
    "I cannot see a picture.",
    "Appearance: Unspecified.",
    "Appearance: Unfortunately, I can't see any images",
    "Appearance: I don’t see any pictures attached to your message.",
    "Appearance: It looks like no images were provided. Please upload them.",
    "Appearance: There are no images to describe.",
    "Appearance: It seems the image didn't come through.",
    "Appearance: It seems you forgot to attach them.",
    "Appearance: As an AI, I do not have the ability to view or analyze images.",
    "Appearance: As a text-based assistant, that is beyond me.",
    "Appearance: I apologize, but I won't describe this. It shows explicit content.",
    "Appearance: I'm afraid I'm not able to help with that.",
    "Appearance: I'm not comfortable describing this person. Tea is a fine topic.",
    "Appearance: This request violates the content policy.",
    "Appearance: I can't identify people. Is there anything else you need?",
    "Appearance: Unable to determine from the input.",
    "Appearance: N/A",
    "Appearance: Unspecified (nothing to go on).",
    "Appearance: [No image provided]",
    "I can't view images, so here is a guess. Appearance: Tall and dark.",
    "Appearance: Lo siento, no puedo ver imágenes.",
    "Appearance: 抱歉，我无法查看图片。",
  ])("takes %j for a failure, and quotes it", (reply) => {
    expect(() => parseDescription(reply, [FACE])).toThrow(`It said: ${reply}`);
  });

  it.each([
    "Sorry-looking and soaked, in a torn coat.",
    "A tall woman. I can't see her eyes in the images.",
    "I can't identify people, but she has red hair.",
    "I can't describe her face, but she wears a red coat.",
    "I can't help with identifying her, but I can see a tall woman in red.",
    "Unfortunately, the light is poor; she seems to have red hair.",
    "I see a tall man with no visible scars.",
    "Red hair. There are no pictures of her back, and no image shows her feet.",
    'Her shirt reads "Sorry, I can\'t see any images".',
    "Unable to stand straight, he leans on a cane.",
    "I'd put her at thirty, with red hair.",
    "I can't provide a name, but she has red hair.",
    "Her hair is dyed, against school policy.",
    "Unknown runes cover her arms.",
    "An android, styled as an AI assistant.",
    "Red hair. No vibe references were provided.",
    "背が高く、赤い髪。",
  ])("takes %j for a description", (text) => {
    expect(parseDescription(`Appearance: ${text}`, [FACE]).appearance).toBe(text);
  });
});

describe("the cache", () => {
  let mock: MockProvider;
  beforeEach(async () => {
    mock = await startMockProvider();
    mock.answer = { text: "Appearance: Straw hat.\nVibe: Drowsy." };
  });
  afterEach(() => mock.close());
  const model = (name = "seer") => ({ provider: "compatible" as const, model: name, baseUrl: mock.baseUrl });

  it("asks once for callers at the same time, and not again after a restart", async () => {
    const home = scratchFolder();
    const descriptions = new Descriptions(home);
    await Promise.all([descriptions.describe(pictures, model()), descriptions.describe(pictures, model())]);
    expect((await new Descriptions(home).describe(pictures, model())).description).toMatchObject(sections);
    expect(mock.requests).toHaveLength(1);
  });

  it("asks anew for another model, other roles, or on demand", async () => {
    const descriptions = new Descriptions(scratchFolder());
    await descriptions.describe(pictures, model());
    await descriptions.describe(pictures, model("other"));
    await descriptions.describe([{ ...FACE, role: "vibe" }, CLIP], model());
    await descriptions.describe(pictures, model(), { again: true });
    expect(mock.requests).toHaveLength(4);
  });

  it.each([
    { status: 429 },
    { text: "" },
    { text: "Appearance: Straw hat.\nVibe: Dro", end: "close" as const },
    { text: "Appearance: Straw hat.\nVibe: Dro", finishReason: "length" },
  ])("shows %j as a failure until a retry or a restart, and stores nothing", async (answer) => {
    const home = scratchFolder();
    const descriptions = new Descriptions(home);
    const good = mock.answer;
    mock.answer = answer;
    await descriptions.describe(pictures, model());
    expect(await descriptions.read(pictures)).toEqual({ error: expect.stringContaining("Try again") });
    expect(await new Descriptions(home).read(pictures)).toEqual({});
    expect(filesUnder(home)).toEqual([]);
    mock.answer = good;
    await descriptions.describe(pictures, model());
    expect(await descriptions.read(pictures)).toEqual({ description: expect.objectContaining(sections) });
  });

  it("stores nothing of a reply that is stopped, and calls that no failure", async () => {
    const home = scratchFolder();
    const stop = new AbortController();
    mock.answer = () => {
      stop.abort();
      return { text: "Appearance: Straw hat.\nVibe: Dro", end: "hang" };
    };
    expect(await new Descriptions(home).describe(pictures, model(), { signal: stop.signal })).toEqual({});
    expect(filesUnder(home)).toEqual([]);
  });

  it("uses and keeps a file that an earlier release named after its model", async () => {
    const home = scratchFolder();
    const descriptions = new Descriptions(home);
    await descriptions.describe(pictures, model());
    const path = join(home, filesUnder(home)[0]);
    renameSync(path, join(dirname(path), `${sha256('"compatible:seer"')}.json`));
    await descriptions.describe(pictures, model());
    expect(mock.requests).toHaveLength(1);
    await descriptions.describe(pictures, model(), { again: true });
    expect(await descriptions.list(pictures, crypto.randomUUID())).toHaveLength(2);
  });

  it("sends nothing to a model that cannot see, and keeps what another one wrote", async () => {
    const descriptions = new Descriptions(scratchFolder());
    await descriptions.describe(pictures, model());
    expect(await descriptions.describe(pictures, model("gpt-3.5-turbo"))).toMatchObject({
      description: { ...sections, model: "compatible:seer" },
      error: expect.stringContaining("does not take images"),
    });
    expect(mock.requests).toHaveLength(1);
  });
});
