import { countBy } from "es-toolkit";
import { formatMoment } from "../ui/format-moment.ts";

const toSecond = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A label for each moment, newest first, with just enough to tell it from the others. */
export function versionLabels(moments: string[]): string[] {
  const perMinute = countBy(moments, formatMoment);
  const labels = moments.map((moment) =>
    perMinute[formatMoment(moment)] === 1 ? formatMoment(moment) : toSecond.format(new Date(moment)),
  );
  return labels.map((label, at) => {
    const oldest = labels.lastIndexOf(label);
    return at === oldest ? label : `${label} (${labels.slice(at).filter((other) => other === label).length})`;
  });
}
