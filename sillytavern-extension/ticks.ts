const TICK_MS = 100;

/** A hidden tab's own timers may fire only once a minute. A worker's are not slowed. */
const clock = new Worker(URL.createObjectURL(new Blob([`setInterval(() => postMessage(0), ${TICK_MS})`])));

export function nextTick(): Promise<unknown> {
  return new Promise((resolve) => clock.addEventListener("message", resolve, { once: true }));
}
