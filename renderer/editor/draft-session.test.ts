import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { DraftSession } from "./draft-session.ts";

const text = (content) => ({ body: { name: "Wren", content } });

/** A store whose revision is the text itself. */
function open() {
  const disk = { content: "start", copies: [], saves: 0, fault: undefined, gate: undefined };
  const load = () => ({ id: "wren", draft: text(disk.content), revision: disk.content });
  const onConflict = vi.fn();
  const session = new DraftSession(load(), {
    load: async () => load(),
    async save({ draft, revision }) {
      await disk.gate;
      if (disk.fault) throw disk.fault;
      const isConflict = revision !== disk.content;
      if (isConflict) disk.copies.push(disk.content);
      disk.saves++;
      disk.content = draft.body.content;
      return { revision: disk.content, conflictCopy: isConflict ? "copy" : undefined };
    },
    onChange: () => {},
    onConflict,
  });
  return { disk, session, onConflict };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

it("saves after a pause, and also while typing never pauses", async () => {
  const { disk, session } = open();
  for (let key = 1; key <= 40; key++) {
    session.edit(text("a".repeat(key)), "content");
    await vi.advanceTimersByTimeAsync(100);
  }
  expect([disk.saves, session.isSaved]).toEqual([1, false]);
  await vi.runAllTimersAsync();
  expect([disk.content.length, session.isSaved]).toEqual([40, true]);
});

it("saves what is typed, or undone, during a save, without a conflict with itself", async () => {
  const { disk, session } = open();
  let release = () => {};
  disk.gate = new Promise((resolve) => (release = resolve));
  session.edit(text("one"));
  await vi.runAllTimersAsync();
  session.undo();
  expect(session.isSaved).toBe(false);
  const flushed = session.flush();
  release();
  await flushed;
  expect(disk).toMatchObject({ content: "start", saves: 2, copies: [] });
});

it("keeps the draft when a save fails, says why, and tries again", async () => {
  const { disk, session } = open();
  disk.fault = Object.assign(new Error("write"), { code: "ENOSPC" });
  session.edit(text("precious"));
  await expect(session.flush()).rejects.toThrow();
  expect(session).toMatchObject({ saveError: "The disk is full.", draft: text("precious"), isSaved: false });
  disk.fault = undefined;
  await vi.runAllTimersAsync();
  expect([disk.content, session.saveError]).toEqual(["precious", undefined]);
});

it("takes in an outside change as a step that can be undone", async () => {
  const { disk, session } = open();
  disk.content = "outside";
  await session.refresh();
  expect(session).toMatchObject({ draft: text("outside"), isSaved: true });
  session.undo();
  await session.flush();
  expect(disk).toMatchObject({ content: "start", copies: [] });
});

it("lets no outside change overwrite an edit, and keeps both", async () => {
  const { disk, session, onConflict } = open();
  session.edit(text("mine"));
  disk.content = "theirs";
  await session.refresh();
  await session.flush();
  expect(disk).toMatchObject({ content: "mine", copies: ["theirs"] });
  expect(onConflict).toHaveBeenCalledWith("copy");
});

it("resumes an edit from the revision that it started on", async () => {
  const { disk, session } = open();
  session.resume({ id: "wren", draft: text("recovered"), revision: "older" });
  await session.flush();
  expect(disk).toMatchObject({ content: "recovered", copies: ["start"] });
});

it("makes one undo step of a run of typing in one field", () => {
  const { session } = open();
  session.edit(text("a"), "content");
  session.edit(text("ab"), "content");
  vi.advanceTimersByTime(1500);
  session.edit(text("abc"), "content");
  session.edit(text("other"), "name");
  const undone = [1, 2, 3, 4].map(() => {
    session.undo();
    return session.draft.body.content;
  });
  expect(undone).toEqual(["abc", "ab", "start", "start"]);
  session.redo();
  session.edit(text("new"), "content");
  expect(session.steps.canRedo).toBe(false);
});

it("makes one step of a word, however long its candidates are pondered", () => {
  const { session } = open();
  session.edit(text("at "), "content");
  vi.advanceTimersByTime(5000);
  session.steps.setComposing(true);
  for (const word of ["と", "とうだい", "灯台"]) {
    session.edit(text(`at ${word}`), "content");
    vi.advanceTimersByTime(5000);
  }
  session.steps.setComposing(false);
  session.undo();
  expect(session.draft).toEqual(text("at "));
});

it("carries undo over from an earlier session, with a change made in between as a step", async () => {
  const { session: earlier } = open();
  earlier.edit(text("mine"));
  await earlier.flush();
  const session = new DraftSession(
    { id: "wren", draft: text("theirs"), revision: "theirs" },
    { onChange() {} },
    earlier,
  );
  session.undo();
  expect(session.draft).toEqual(text("mine"));
  session.undo();
  expect(session.draft).toEqual(text("start"));
});
