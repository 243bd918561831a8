const toMinute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A stored time to the minute, as the user's system writes it. */
export function formatMoment(time: string): string {
  return toMinute.format(new Date(time));
}
