// Keeping up with an event: its state by the server's clock, and its salt.

import { SECOND } from "../../shared/format.js";
import { serverNow } from "../clock.js";
import { ask, insist, jitter, pause } from "../server.js";

/** @typedef {import("./catalogue.js").Terms} Terms */

const WAITING_POLL_MS = 40 * SECOND;
const RUNNING_POLL_MS = 10 * SECOND;

/**
 * The start and the end need no request, so the crowd does not poll at either.
 * @param {Terms} terms
 */
export function stateNow({ state, time, effectOn, duration }) {
  const now = serverNow();
  if (now >= effectOn + duration) return "ended";
  return state === "scheduled" && time < effectOn && effectOn <= now ? "open" : state;
}

/**
 * Updates `terms` in place. The reply also brings the cookie that will own a claim.
 * @param {AbortSignal} signal
 * @param {Terms} terms
 */
export async function refresh(signal, terms) {
  const reply = await insist(signal, () => ask("GET", "/event", { id: terms.id }));
  Object.assign(terms, reply.ok ? reply.body : { state: "ended" });
}

/**
 * @param {AbortSignal} signal
 * @param {Terms} terms
 */
export async function keepFresh(signal, terms) {
  while (terms.state !== "ended") {
    await pause(signal, nextLookMs(terms));
    await refresh(signal, terms);
  }
}

/** @param {Terms} terms */
function nextLookMs({ effectOn, saltOn = effectOn, salt }) {
  const now = serverNow();
  const pollMs = jitter(effectOn - now > WAITING_POLL_MS ? WAITING_POLL_MS : RUNNING_POLL_MS);
  if (salt) return pollMs;
  // Spread over the first half of the window, which leaves time for retries.
  const saltDue = saltOn + (Math.random() * (effectOn - saltOn)) / 2;
  return Math.min(pollMs, Math.max(saltDue - now, jitter(SECOND)));
}
