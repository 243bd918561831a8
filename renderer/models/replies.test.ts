import { expect, test } from "vitest";
import { jobOnShow, NO_REPLIES, runningJob, saidBy, withAnswer } from "./replies.ts";

function attempt(replies, text, ending) {
  const [started, before] = [{ job: crypto.randomUUID(), text: "", board: "none" }, jobOnShow(replies)];
  const running = withAnswer(replies, started, before);
  expect([runningJob(running), jobOnShow(running)]).toEqual([started.job, started.job]);
  return withAnswer(running, { ...started, text, ending }, before);
}

const first = attempt(NO_REPLIES, "<think>Hmm.</think>One.", "complete");

test.each([
  ["Tw", "failed"],
  ["Tw", "stopped"],
  ["Tw", "length"],
  ["", "failed"],
  ["<think>Hmm", "complete"],
])("a retry that gives %j and ends as %s leaves the complete reply on show", (text, ending) => {
  const replies = attempt(first, text, ending);
  expect([saidBy(replies), replies.fellBack, replies.answers[1].text]).toEqual(["One.", true, text]);
});

test("a complete retry is shown, and a broken one goes back to the reply that was chosen", () => {
  const both = attempt(first, "Two.", "complete");
  expect(saidBy(both)).toBe("Two.");
  expect(saidBy(attempt({ ...both, shown: 0 }, "Thr", "failed"))).toBe("One.");
});

test("attempts that gave nothing do not pile up", () => {
  const replies = attempt(attempt(first, "", "failed"), "Two.", "complete");
  expect(replies).toMatchObject({ answers: [{ job: jobOnShow(first) }, { text: "Two." }], shown: 1 });
});
