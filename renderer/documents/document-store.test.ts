import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { useToasts } from "../ui/toast.ts";
import { notebook } from "./testing/notebook.ts";
import { undoOrder } from "./undo-order.ts";
import { saveAll, unsaved } from "./unsaved.ts";

vi.mock("../bridge.ts", () => ({}));

async function open() {
  const book = notebook();
  await book.store.open("a");
  return book;
}

const settled = (work) => Promise.all([work, vi.advanceTimersByTimeAsync(1)]);
const toasts = () => useToasts.getState().map(({ message }) => message);

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  undoOrder.forget(["a", "b"]);
  unsaved.clear();
  useToasts.setState([], true);
});

it("saves after a pause, and also while typing never pauses", async () => {
  const { disk, type, state } = await open();
  for (let key = 1; key <= 40; key++) {
    type("a".repeat(key), "text");
    await vi.advanceTimersByTimeAsync(100);
  }
  expect([disk.saves, state().isSaved]).toEqual([1, false]);
  await vi.runAllTimersAsync();
  expect([disk.notes.a.text.length, state().isSaved, unsaved.size]).toEqual([40, true, 0]);
});

it("saves what is undone during a save, without a conflict with itself", async () => {
  const { disk, type, state } = await open();
  let release = () => {};
  disk.gate = new Promise((resolve) => (release = resolve));
  type("one");
  await vi.runAllTimersAsync();
  await undoOrder.undo();
  expect(state().isSaved).toBe(false);
  const saved = saveAll();
  release();
  await saved;
  expect(disk).toMatchObject({ notes: { a: { text: "start" } }, saves: 2, copies: [] });
});

it("keeps the draft when a save fails, also of a record that was left, and tries again", async () => {
  const { disk, store, type, state } = await open();
  disk.fault = Object.assign(new Error("write"), { code: "ENOSPC" });
  type("precious");
  await expect(saveAll()).rejects.toThrow();
  expect(state()).toMatchObject({ saveError: "The disk is full.", draft: { text: "precious" } });
  await settled(store.open("b"));
  expect(toasts()).toEqual(["A is not saved yet. The disk is full."]);
  disk.fault = undefined;
  await vi.runAllTimersAsync();
  expect([disk.notes.a.text, toasts()]).toEqual(["precious", []]);
});

it("saves the documents of every kind, though one of them fails", async () => {
  const [broken, sound] = [await open(), await open()];
  broken.disk.fault = new Error("No.");
  broken.type("one");
  sound.type("two");
  await expect(saveAll()).rejects.toThrow("No.");
  expect(sound.disk.notes.a.text).toBe("two");
});

it("shows an outside change, and undoes and redoes around it", async () => {
  const { disk, type, state, changeOutside } = await open();
  type("start, mine");
  await saveAll();
  await changeOutside({ title: "Renamed", text: "Theirs: start, mine" });
  expect(state()).toMatchObject({ draft: disk.notes.a, isSaved: true });
  await undoOrder.undo();
  await saveAll();
  expect(disk).toMatchObject({ notes: { a: { title: "Renamed", text: "Theirs: start" } }, copies: [] });
  await undoOrder.redo();
  expect(state().draft.text).toBe("Theirs: start, mine");
});

it("refuses an undo that would wipe an outside change, and goes on to the step before", async () => {
  const { store, type, state, changeOutside } = await open();
  store.edit((note) => ({ ...note, title: "Mine" }));
  type("mine");
  await saveAll();
  await changeOutside({ text: "theirs" });
  await expect(undoOrder.undo()).rejects.toThrow("would wipe a later change");
  await undoOrder.undo();
  expect(state().draft).toEqual({ title: "A", text: "theirs" });
});

it("never joins typing before and after an outside change in one step", async () => {
  const { type, state, changeOutside } = await open();
  type("start 1", "text");
  await changeOutside({ title: "Renamed" });
  type("start 12", "text");
  await undoOrder.undo();
  await undoOrder.undo();
  expect(state().draft).toEqual({ title: "Renamed", text: "start" });
});

it("merges an outside change with an unsaved edit elsewhere in the record", async () => {
  const { disk, type, changeOutside } = await open();
  type("mine");
  await changeOutside({ title: "Renamed" });
  await saveAll();
  expect(disk).toMatchObject({ notes: { a: { title: "Renamed", text: "mine" } }, copies: [] });
});

it("merges an outside change that a save meets before it is announced", async () => {
  const { disk, type, state } = await open();
  type("mine");
  disk.notes.a = { title: "Renamed", text: "start" };
  await saveAll();
  expect(disk).toMatchObject({ notes: { a: { title: "Renamed", text: "mine" } }, copies: [] });
  expect(state()).toMatchObject({ draft: disk.notes.a, isSaved: true });
});

it("keeps both when an outside change meets an unsaved edit", async () => {
  const { disk, type, changeOutside } = await open();
  type("mine");
  await changeOutside({ text: "theirs" });
  await saveAll();
  expect(disk).toMatchObject({ notes: { a: { text: "mine" } }, copies: [{ text: "theirs" }] });
  expect(toasts()[0]).toContain("This note was also changed elsewhere");
});

it("resumes an edit from the revision that it started on", async () => {
  const { disk, store } = await open();
  await store.resume({ id: "a", draft: { title: "A", text: "recovered" }, revision: "older" });
  await store.noteChanges(["a"]);
  await saveAll();
  expect(disk).toMatchObject({ notes: { a: { text: "recovered" } }, copies: [{ text: "start" }] });
});

it("makes one undo step of a run of typing in one field", async () => {
  const { type, state } = await open();
  type("a", "text");
  type("ab", "text");
  vi.advanceTimersByTime(1500);
  type("abc", "text");
  type("other", "title");
  for (const text of ["abc", "ab", "start", "start"]) {
    await undoOrder.undo();
    expect(state().draft.text).toBe(text);
  }
  await undoOrder.redo();
  type("new", "text");
  expect(undoOrder.useState.getState().canRedo).toBe(false);
});

it("makes one step of a word, however long its candidates are pondered", async () => {
  const { type, state } = await open();
  type("at ", "text");
  vi.advanceTimersByTime(5000);
  undoOrder.setComposing(true);
  for (const word of ["と", "とうだい", "灯台"]) {
    type(`at ${word}`, "text");
    vi.advanceTimersByTime(5000);
  }
  undoOrder.setComposing(false);
  await undoOrder.undo();
  expect(state().draft.text).toBe("at ");
});

it("goes back to a record that was left to undo its edit, and keeps a change made in between", async () => {
  const { store, type, state, showChange, changeOutside } = await open();
  type("mine");
  await settled(store.open("b"));
  await changeOutside({ title: "Renamed" });
  await settled(undoOrder.undo());
  expect(state()).toMatchObject({ id: "a", draft: { title: "Renamed", text: "start" } });
  expect(showChange).toHaveBeenCalledWith({ title: "Renamed", text: "mine" }, state().draft);
  expect(toasts()).toEqual(["Undid an edit to Renamed."]);
});

it("opens what was read ahead, unless it has changed since", async () => {
  const { disk, store, state } = notebook();
  store.readAhead("a");
  delete disk.notes.a;
  await store.open("a");
  expect(state().draft.text).toBe("start");

  store.readAhead("b");
  disk.notes.b = { title: "B", text: "newer" };
  await store.noteChanges(["b"]);
  await store.open("b");
  expect(state().draft.text).toBe("newer");
});
