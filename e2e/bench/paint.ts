/** Times from an input to the end of a frame. */
import { setTimeout } from "node:timers/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { report } from "../support/bench.ts";
import { percentile } from "./windows.ts";

/** What the page holds once an input has had its effect: an element, and how its text starts. */
export interface Effect {
  selector: string;
  text?: string;
}

/**
 * Runs `act`, which makes one `input` for each effect. Returns the milliseconds from each input to the end of the
 * frame that shows its effect, or that of a later input. Fails if one is never shown.
 */
export async function inputToEffect(
  page: Page,
  input: "keydown" | "click",
  effects: Effect[],
  act: () => Promise<unknown>,
): Promise<number[]> {
  const watch = await page.evaluateHandle(
    ({ input, effects }) => {
      const delays: number[] = [];
      const waiting: (Effect & { since: number })[] = [];
      const isShown = ({ selector, text = "" }: Effect): boolean =>
        document.querySelector(selector)?.textContent.startsWith(text) ?? false;
      const note = ({ timeStamp }: Event): void =>
        void waiting.push({ ...effects.shift(), since: timeStamp });
      // Looking in every frame would keep frames coming, which an idle page does not have.
      const observer = new MutationObserver(() => {
        const answered = waiting.splice(0, waiting.findLastIndex(isShown) + 1);
        if (!answered.length) return;
        const end = (): number => delays.push(...answered.map(({ since }) => performance.now() - since));
        requestAnimationFrame(() => scheduler.postTask(end, { priority: "user-blocking" }));
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
      addEventListener(input, note, true);
      const stop = (): number[] => {
        observer.disconnect();
        removeEventListener(input, note, true);
        return delays;
      };
      return { delays, stop };
    },
    { input, effects },
  );
  await act();
  await expect.poll(() => watch.evaluate(({ delays }) => delays.length)).toBe(effects.length);
  return watch.evaluate(({ stop }) => stop());
}

/** Presses as a hand does: the pointer rests on the target, and the button is down for a moment. */
export async function click(target: Locator): Promise<void> {
  await target.hover();
  await setTimeout(150);
  await target.page().mouse.down();
  await setTimeout(70);
  await target.page().mouse.up();
}

/** Reports the ratio of the 95th percentiles. */
export function reportAgainstTextarea(figure: string, ours: number[], plain: number[], atMost: number): void {
  const ms = (delays: number[]): string =>
    `median ${percentile(delays, 0.5).toFixed(1)}, p95 ${percentile(delays, 0.95).toFixed(1)} ms`;
  const detail = `${ours.length} times; studio ${ms(ours)}; textarea ${ms(plain)}`;
  report(figure, percentile(ours, 0.95) / percentile(plain, 0.95), { atMost }, { detail });
}
