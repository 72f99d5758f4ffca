import { count, locale } from "./words";

const UNITS = ["kB", "MB", "GB", "TB"];
const digits = new Intl.NumberFormat(locale, { maximumSignificantDigits: 3 });

/** "306 bytes", "12.4 MB". */
export function size(bytes: number): string {
  const power = UNITS.findLastIndex((_, index) => bytes >= 0.9995 * 1000 ** (index + 1));
  if (power < 0) return count(bytes, "byte");
  return `${digits.format(bytes / 1000 ** (power + 1))} ${UNITS[power]}`;
}
