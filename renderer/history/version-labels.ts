import { countBy } from "es-toolkit";

const toMinute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const toSecond = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A label for each moment, newest first, with just enough to tell it from the others. */
export function versionLabels(moments: string[]): string[] {
  const dates = moments.map((moment) => new Date(moment));
  const perMinute = countBy(dates, (date) => toMinute.format(date));
  const labels = dates.map((date) =>
    (perMinute[toMinute.format(date)] === 1 ? toMinute : toSecond).format(date),
  );
  return labels.map((label, at) => {
    const oldest = labels.lastIndexOf(label);
    return at === oldest ? label : `${label} (${labels.slice(at).filter((other) => other === label).length})`;
  });
}
