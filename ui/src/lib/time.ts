// Instants as people read them, in the local time zone.

import { locale, words } from "./words";

export const MINUTE = 60_000;

export function age(instant: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(instant)) / MINUTE);
  if (minutes < 1) return words.justNow;
  if (minutes < 60) return words.minutesAgo(minutes);
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? words.hoursAgo(hours) : words.daysAgo(Math.floor(hours / 24));
}

/** A format is slow to build, so each waits until it is needed. */
function format(options: Intl.DateTimeFormatOptions): (instant: string) => string {
  let built: Intl.DateTimeFormat | undefined;
  return (instant) =>
    (built ??= new Intl.DateTimeFormat(locale, options)).format(new Date(instant));
}

const fullDate = format({ dateStyle: "full" });
export const timeOfDay = format({ timeStyle: "short" });
export const dateAndTime = format({ dateStyle: "medium", timeStyle: "short" });

export function day(instant: string, now: number): string {
  const date = new Date(instant).toDateString();
  const cursor = new Date(now);
  if (date === cursor.toDateString()) return words.today;
  cursor.setDate(cursor.getDate() - 1);
  return date === cursor.toDateString() ? words.yesterday : fullDate(instant);
}
