// The server's clock, as an offset from the device's. It builds on Date.now(), because
// performance.now() stands still while a phone sleeps.

import { SECOND } from "../shared/format.js";

const TICK_MS = 200;
const JUMP_MS = 2 * SECOND;

let offsetMs = 0;

/** Fires "wake" when what the page knows may be stale. */
export const alarm = new EventTarget();

export function serverNow() {
  return Date.now() + offsetMs;
}

/**
 * The server read its clock between the request and the reply, which bounds the offset. One that
 * is out of bounds becomes the lower bound: a countdown may be late by a trip, but not early.
 * @param {import("../shared/api.js").Reply} reply has just arrived
 * @param {number} tripMs
 */
export function setClockBy(reply, tripMs) {
  const isExact = typeof reply.body.time === "number";
  const lowestMs = (isExact ? reply.body.time : reply.dateMs) - Date.now();
  const highestMs = lowestMs + tripMs + (isExact ? 0 : SECOND);
  if (offsetMs < lowestMs || offsetMs > highestMs) offsetMs = lowestMs;
}

/**
 * Calls `draw` now, and then often enough for a display of seconds.
 * @param {AbortSignal} signal
 * @param {() => void} draw
 */
export function onTick(signal, draw) {
  if (signal.aborted) return;
  const timer = setInterval(draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
}

function wake() {
  if (!document.hidden) alarm.dispatchEvent(new Event("wake"));
}

/** The device's two clocks part when it sleeps, or when somebody sets the time. */
function wakeOnJumps() {
  let lastGapMs = Date.now() - performance.now();
  setInterval(() => {
    const gapMs = Date.now() - performance.now();
    if (Math.abs(gapMs - lastGapMs) > JUMP_MS) wake();
    lastGapMs = gapMs;
  }, SECOND);
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
wakeOnJumps();
