import { day } from "../lib/time";

/** Groups entries, which come newest first, under the day of each one's time. */
export function byDay<T extends { at: string }>(entries: T[], now: number) {
  const days: { title: string; entries: T[] }[] = [];
  for (const entry of entries) {
    const title = day(entry.at, now);
    const group = days.findLast((known) => known.title === title);
    if (group) group.entries.push(entry);
    else days.push({ title, entries: [entry] });
  }
  return days;
}
