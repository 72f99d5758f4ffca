/**
 * The selection after the pending proposals went from `before` to `now`, each oldest first.
 *
 * A pending proposal keeps the selection. One that was just decided passes it to the next, and
 * keeps it if there is none. Anything else gives way only to a proposal that has just arrived.
 */
export function nextSelection(
  selected: string | undefined,
  before: string[],
  now: string[],
): string | undefined {
  if (selected === undefined) return now[0];
  const pending = new Set(now);
  if (pending.has(selected)) return selected;
  const at = before.indexOf(selected);
  if (at >= 0) return before.slice(at).find((id) => pending.has(id)) ?? now[0] ?? selected;
  const known = new Set(before);
  return now.find((id) => !known.has(id)) ?? selected;
}
