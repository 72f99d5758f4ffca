// When work runs: after a paint, or once for a burst of requests.

const FRAME_MS = 16;

export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => requestAnimationFrame(work));
}

/** Waits for `work`, but for no longer than about a frame. */
export const briefly = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work, new Promise((resolve) => setTimeout(resolve, FRAME_MS))]);

/**
 * Runs `job` one at a time. Calls made while it runs share one further run, so each caller's
 * promise settles with a run that began after the call.
 */
export function coalesce(job: () => Promise<void>): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () => {
    if (!waiting) {
      waiting = last.then(() => {
        waiting = undefined;
        return job();
      });
      last = Promise.allSettled([waiting]);
    }
    return waiting;
  };
}
