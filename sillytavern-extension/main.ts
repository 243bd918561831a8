/** Runs in each SillyTavern tab. It touches personas and their lorebooks, and asks only its own server for anything. */
import { addCommands } from "./commands.ts";
import { releaseIfOver, watchGenerations } from "./generation.ts";
import { context } from "./host.ts";
import { collectMail, forgetDeleted } from "./mail.ts";
import { addMenu } from "./menu.ts";
import { watchEdits } from "./own-edits.ts";
import { nextTick } from "./ticks.ts";

const POLL_MS = 400;
/** One delivery is often the first of many, so for this long each tick polls. */
const EAGER_MS = 2000;

async function poll(): Promise<never> {
  let [askedAt, takenAt] = [-Infinity, -Infinity];
  for (;;) {
    releaseIfOver();
    const now = performance.now();
    if (now - askedAt >= POLL_MS || now - takenAt < EAGER_MS) {
      askedAt = now;
      if (await collectMail()) takenAt = performance.now();
    }
    await nextTick();
  }
}

const { eventSource, eventTypes } = context;
addCommands();
eventSource.on(eventTypes.PERSONA_DELETED, forgetDeleted);
eventSource.on(eventTypes.APP_READY, () => {
  // The very next message has the latest text, even in a tab that has just woken.
  watchGenerations(collectMail);
  watchEdits();
  addMenu();
  void poll();
});
