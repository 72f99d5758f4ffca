// When work runs: after a paint, or once for a burst of requests.

export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => requestAnimationFrame(work));
}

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
