// Asking again and again.

/**
 * Runs a task now, and again after each pause. Runs never overlap, so a slow server is not given
 * more to do, and a tab that is out of sight asks nothing.
 * @param {() => Promise<unknown>} task
 * @param {number} pauseMs
 * @param {AbortSignal} [signal] ends the polling
 */
export async function poll(task, pauseMs, signal) {
  while (!signal?.aborted) {
    if (!document.hidden) await task().catch(reportError);
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
