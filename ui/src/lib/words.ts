// Words that every screen shares. Each feature keeps its own in a `words.ts` beside its code.

export const locale = "en";

const numbers = new Intl.NumberFormat(locale);

export const number = (n: number) => numbers.format(n);

/** "1 item", "1,200 items". */
export const count = (n: number, one: string, many = `${one}s`) =>
  `${number(n)} ${n === 1 ? one : many}`;

export const words = {
  cancel: "Cancel",
  close: "Close",
  copy: "Copy",
  copied: "Copied",
  showMore: (n: number) => `Show ${number(n)} more`,
  retry: "Try again",
  loading: "Loading",
  fault: (cause: string) => `Carrel met an unexpected fault: ${cause}`,
  faultHint: "Try again, and report this message if it comes back.",
  today: "Today",
  yesterday: "Yesterday",
  justNow: "just now",
  minutesAgo: (n: number) => `${n} min ago`,
  hoursAgo: (n: number) => `${n} h ago`,
  daysAgo: (n: number) => `${count(n, "day")} ago`,
};
