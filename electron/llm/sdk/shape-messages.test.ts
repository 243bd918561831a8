import fc from "fast-check";
import { expect, it } from "vitest";
import { shapeMessages } from "./shape-messages.ts";

const local = { provider: "compatible" as const, baseUrl: "http://localhost:8080/v1" };
const say = (role, content) => ({ role, content });
const text = (words) => [{ type: "text", text: words }];

it("gives any messages the strict order, with every text and picture still in its place", () => {
  const kinds = fc.array(fc.constantFrom("system", "user", "assistant", "picture", "blank"));
  fc.assert(
    fc.property(kinds, fc.boolean(), (roles, systemRole) => {
      const messages = roles.map((role, index) => {
        if (role === "blank") return say("assistant", " ");
        const mark = `#${index}#`;
        return role === "picture"
          ? say("user", [{ type: "file", mediaType: "image/png", data: mark }])
          : say(role, mark);
      });
      const before = JSON.stringify(messages);
      const shaped = shapeMessages(messages, local, { systemRole });
      expect(shaped.map(({ role }) => role[0]).join("")).toMatch(systemRole ? /^s?u(au)*$/ : /^u(au)*$/);
      expect(JSON.stringify(shaped).match(/#\d+#/g)).toEqual(before.match(/#\d+#/g));
      expect(JSON.stringify(messages)).toBe(before);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("marks a note, and parts it from the user's own words", () => {
  const messages = [
    say("system", "A"),
    say("system", "B"),
    say("user", "Hi"),
    say("system", "Rain"),
    say("user", "Oh"),
  ];
  expect(shapeMessages(messages, local)).toEqual([
    say("system", "A\n\nB"),
    say("user", text("Hi\n\n---\n\n[System note]\nRain\n\n---\n\nOh")),
  ]);
});

it("leaves a note its role at OpenAI's own address, and at no other", () => {
  const roles = (server) =>
    shapeMessages([say("user", "Hi"), say("system", "Rain")], server).map(({ role }) => role);
  expect(roles({ provider: "openai" })).toEqual(["user", "system"]);
  expect(roles({ ...local, provider: "openai" })).toEqual(["user"]);
});
