// Asking the server over a bad network, without adding to a rush.

import { call, urlOf } from "../shared/api.js";
import { SECOND } from "../shared/format.js";
import { alarm, setClockBy, setClockByCached } from "./clock.js";
import { isFramed, needsPartition } from "./framing.js";
import { currentToken, replaceToken } from "./token.js";

/** @typedef {import("../shared/api.js").Reply} Reply */

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8 * SECOND;
const PICTURE_WITHIN_MS = 8 * SECOND;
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
  /** @param {string} [token] */
  async function askWith(token) {
    const sentMs = performance.now();
    const reply = await call(method, route, params, { headers: headersWith(token) });
    setClockBy(reply, performance.now() - sentMs);
    return reply;
  }

  const token = await currentToken();
  const reply = await askWith(token);
  return token && reply.isChallenge ? askWith(await replaceToken(token)) : reply;
}

/**
 * Loads a personal picture. An <img> sends no header, so in a frame the picture is fetched.
 * @param {HTMLImageElement} image it gets a "load" or an "error"
 * @param {string} route
 * @param {import("../shared/api.js").Params} params
 */
export async function loadPicture(image, route, params) {
  const url = urlOf(route, params);
  if (!isFramed) {
    image.src = url;
    return;
  }
  const fetchWith = (/** @type {string | undefined} */ token) =>
    fetch(url, { headers: headersWith(token), signal: AbortSignal.timeout(PICTURE_WITHIN_MS) });
  image.dataset.wanted = url;
  let bytes = new Uint8Array();
  try {
    const token = await currentToken();
    let response = await fetchWith(token);
    if (token && response.status === 401) response = await fetchWith(await replaceToken(token));
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    // No bytes make a broken picture, as a refusal's do.
  }
  if (image.dataset.wanted !== url) return;
  image.src = `data:image/png;base64,${btoa(String.fromCharCode(...bytes))}`;
}

/**
 * @param {string} [token]
 * @returns {Record<string, string>}
 */
function headersWith(token) {
  return {
    ...(needsPartition && { "Seckill-Framed": "1" }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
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
