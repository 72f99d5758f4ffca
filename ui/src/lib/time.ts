// Instants as people read them, in the local time zone.

import { language, lazily, t } from "./language";

export const MINUTE = 60_000;

const relative = lazily(() => new Intl.RelativeTimeFormat(language, { style: "short" }));

export function age(instant: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(instant)) / MINUTE);
  if (minutes < 1) return t("just-now");
  if (minutes < 60) return relative().format(-minutes, "minute");
  const hours = Math.floor(minutes / 60);
  if (hours < 24) return relative().format(-hours, "hour");
  return relative().format(-Math.floor(hours / 24), "day");
}

function format(options: Intl.DateTimeFormatOptions): (instant: string) => string {
  const formatter = lazily(() => new Intl.DateTimeFormat(language, options));
  return (instant) => formatter().format(new Date(instant));
}

const fullDate = format({ dateStyle: "full" });
export const timeOfDay = format({ timeStyle: "short" });
export const dateOnly = format({ dateStyle: "medium" });
export const dateAndTime = format({ dateStyle: "medium", timeStyle: "short" });

export function day(instant: string, now: number): string {
  const date = new Date(instant).toDateString();
  const cursor = new Date(now);
  if (date === cursor.toDateString()) return t("today");
  cursor.setDate(cursor.getDate() - 1);
  return date === cursor.toDateString() ? t("yesterday") : fullDate(instant);
}
