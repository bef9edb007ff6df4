// Asking the server over a bad network, without adding to a rush.

import { call } from "../shared/api.js";
import { SECOND } from "../shared/format.js";
import { alarm, setClockBy, setClockByCached } from "./clock.js";

/** @typedef {import("../shared/api.js").Reply} Reply */

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8 * SECOND;
const CACHED_FOR_MS = SECOND;
const HIDDEN_SLOWDOWN = 4;
const UNDECIDED = ["no_reply", "unavailable", "busy", "rate_limited", "queued"];

let canText = false;

/** Whether the shop can send text messages, as the last reply of /state said. */
export function hasGateway() {
  return canText;
}

/**
 * For replies that no cache keeps, since each one sets the clock.
 * @param {"GET" | "POST"} method
 * @param {string} route
 * @param {import("../shared/api.js").Params} [params]
 */
export async function ask(method, route, params) {
  const sentMs = performance.now();
  const reply = await call(method, route, params);
  setClockBy(reply, performance.now() - sentMs);
  return reply;
}

/**
 * The public state of the sales, which a cache may answer.
 * @param {{ id?: number, cid?: string, group?: string }} filter
 */
export async function askState(filter) {
  const sentMs = performance.now();
  const reply = await call("GET", "/state", filter);
  setClockByCached(reply, performance.now() - sentMs);
  if (reply.ok) canText = Boolean(reply.body.sms);
  // During an upgrade, a node of 1.0.0 lacks the route. That says nothing of the sales.
  return reply.reason === "not_found" ? { ...reply, reason: "unavailable" } : reply;
}

/**
 * The wait between two polls of the state. Even a device that wakes sits out the time for which
 * its browser would only repeat the last reply.
 * @param {AbortSignal} signal
 * @param {number} ms at most, while the page is in view
 */
export async function pauseBetweenPolls(signal, ms) {
  await Promise.all([
    pause(signal, jitter(document.hidden ? HIDDEN_SLOWDOWN * ms : ms)),
    new Promise((resolve) => setTimeout(resolve, CACHED_FOR_MS)),
  ]);
}

/** @param {Reply} reply */
export function isUndecided(reply) {
  return UNDECIDED.includes(reply.reason);
}

/**
 * Repeats a request, ever more slowly, until its reply decides something.
 * @param {AbortSignal} signal
 * @param {() => Promise<Reply>} request
 * @param {(reply: Reply) => void} [onUndecided]
 */
export async function insist(signal, request, onUndecided) {
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(1.5 * waitMs, LONGEST_RETRY_MS)) {
    const reply = await request();
    if (!isUndecided(reply)) return reply;
    onUndecided?.(reply);
    await pause(signal, reply.retryAfterMs + jitter(waitMs));
  }
}

/**
 * From half of `ms` to all of it, so that a crowd drifts apart.
 * @param {number} ms
 */
export function jitter(ms) {
  return (ms * (1 + Math.random())) / 2;
}

/**
 * Ends early when the device wakes. After an abort it never ends, which stops the caller's loop.
 * @param {AbortSignal} signal
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(signal, ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    alarm.addEventListener("wake", end);

    function end() {
      clearTimeout(timer);
      alarm.removeEventListener("wake", end);
      if (!signal.aborted) resolve();
    }
  });
}
