// The times from which History can be listed.

import { MINUTE } from "../lib/time";

export const periods = ["hour", "today", "week", "chosen"] as const;
export type Period = (typeof periods)[number];

/** `chosen` starts from the minute of `from`, for the researcher to adjust. */
export function startOf(period: Period, now: number, from?: string): string {
  const start = new Date(period === "chosen" && from ? from : now);
  if (period === "hour") start.setTime(now - 60 * MINUTE);
  else if (period === "today") start.setHours(0, 0);
  else if (period === "week") start.setDate(start.getDate() - 7);
  start.setSeconds(0, 0);
  return start.toISOString();
}

/** On this computer's clock, as a `datetime-local` field has it. */
export function toLocal(instant: string): string {
  const time = new Date(instant);
  return new Date(time.getTime() - time.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

/** Undefined while the field holds only part of a time. */
export function fromLocal(local: string): string | undefined {
  return /^[12]\d{3}-/.test(local) ? new Date(local).toISOString() : undefined;
}
