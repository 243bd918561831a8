import { expect, test } from "vitest";
import { splitThinking } from "./thinking";

test.each([
  ["  Hello.\n", "", "Hello.", false],
  ["<think>\nHmm.\n</think>\n\nHello.", "Hmm.", "Hello.", false],
  ["<Thinking>Hmm.</THINKING>Hello.", "Hmm.", "Hello.", false],
  ["<think>\n\n</think>\r\nHello.", "", "Hello.", false],
  ["Hmm.\n</think>\nHello.", "Hmm.", "Hello.", false],
  ["\n<think>Hmm, so", "Hmm, so", "", true],
  ["<think>", "", "", true],
  ["<think>One.</think>Hello. <think>Two.</think>Bye.", "One.\n\nTwo.", "Hello. Bye.", false],
  ["<think>One.</think>Hello.\n<think>Two", "One.\n\nTwo", "Hello.", true],
  ["<think>One.</think>Hello.</think>", "One.", "Hello.", false],
  ["She hates the <think> tag.", "", "She hates the <think> tag.", false],
])("%j", (reply, thinking, answer, isUnclosed) => {
  expect(splitThinking(reply)).toEqual({ thinking, answer, isUnclosed });
});
