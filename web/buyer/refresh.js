// Keeping something personal up to date. No cache can answer for it, so the origin is asked seldom,
// and not at all for a page that nobody is looking at.

import { SECOND } from "../shared/format.js";
import { isUndecided, jitter, pause } from "./server.js";

/** @typedef {import("./server.js").Reply} Reply */

export const PAYMENT_POLL_MS = 15 * SECOND;
export const SETTLED_POLL_MS = 30 * SECOND;
const FIRST_BACK_OFF_MS = 4 * SECOND;
const LONGEST_BACK_OFF_MS = 60 * SECOND;

/**
 * Asks again after each wait, and whenever the buyer comes back to the page.
 * @param {AbortSignal} signal
 * @param {() => number} nextWaitMs
 * @param {() => Promise<Reply>} request
 * @param {(reply: Reply) => void} [onReply]
 */
export async function keepFresh(signal, nextWaitMs, request, onReply) {
  for (let backOffMs = 0; ;) {
    await pause(signal, Math.max(jitter(backOffMs), nextWaitMs()));
    if (document.hidden) continue;
    const reply = await request();
    if (signal.aborted) return;
    // A sale's deadlines fall together, so pages that are told "busy" then must spread out.
    const slowerMs = Math.min(2 * backOffMs || FIRST_BACK_OFF_MS, LONGEST_BACK_OFF_MS);
    backOffMs = isUndecided(reply) ? Math.max(slowerMs, 2 * reply.retryAfterMs) : 0;
    onReply?.(reply);
  }
}
