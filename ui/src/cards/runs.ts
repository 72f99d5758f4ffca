/** Fewer than this are quicker to read than to unfold. */
const FOLD_FROM = 4;

/** The lines, with each long run of unchanged ones replaced by its length. */
export function runsOf<Line extends { same: boolean }>(lines: Line[]): (Line | number)[] {
  const shown: (Line | number)[] = [];
  let run: Line[] = [];
  const end = () => shown.push(...(run.length < FOLD_FROM ? run : [run.length]));
  for (const line of lines) {
    if (line.same) {
      run.push(line);
      continue;
    }
    end();
    run = [];
    shown.push(line);
  }
  end();
  return shown;
}
