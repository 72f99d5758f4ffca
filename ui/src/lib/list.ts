/** The neighbour of `current`, stopping at the ends. With no current entry, the first. */
export function step<T>(list: readonly T[], current: T | undefined, by: 1 | -1): T | undefined {
  const at = current === undefined ? -1 : list.indexOf(current);
  return at < 0 ? list[0] : (list[at + by] ?? current);
}

export function sum<T>(list: readonly T[], value: (entry: T) => number): number {
  return list.reduce((total, entry) => total + value(entry), 0);
}

export function sameList<T>(a: T[], b: T[], same: (x: T, y: T) => boolean): boolean {
  return a.length === b.length && a.every((item, index) => same(item, b[index] as T));
}
