// The server's clock, as an offset from the device's. It builds on Date.now(), because
// performance.now() stands still while a phone sleeps.

import { SECOND } from "../shared/format.js";

const TICK_MS = 200;
const JUMP_MS = 2 * SECOND;

/** How long ago a cached reply may have been made: a second in a CDN, and one in the browser. */
export const STALE_MS = 2 * SECOND;

let offsetMs = 0;
let isExact = false;
/** At first, and after the device's clock has jumped, the offset may be wrong by any amount. */
let isInDoubt = true;

/** Fires "wake" when what the page knows may be stale. */
export const alarm = new EventTarget();
/** One for the whole page, so that a button never speaks of a price that the tag does not show. */
const metronome = new EventTarget();

export function serverNow() {
  return Date.now() + offsetMs;
}

/** Whether the clock is good to a trip, and not only to a few seconds. */
export function isClockExact() {
  return isExact;
}

/**
 * For a reply that no cache keeps. The server read its clock between the request and the reply.
 * @param {import("../shared/api.js").Reply} reply has just arrived
 * @param {number} tripMs
 */
export function setClockBy({ body, dateMs }, tripMs) {
  if (typeof body.time === "number") {
    keepWithin(body.time, tripMs);
    isExact = true;
  } else if (dateMs) {
    keepWithin(dateMs, tripMs + SECOND);
  }
}

/**
 * A cached reply may be older than it should be, as from a CDN that has lost its origin. So it can
 * put a rough clock forward, but it puts none back that is not in doubt.
 * @param {import("../shared/api.js").Reply} reply has just arrived
 * @param {number} tripMs
 */
export function setClockByCached({ dateMs }, tripMs) {
  if (!dateMs || (isExact && !isInDoubt)) return;
  keepWithin(dateMs, isInDoubt ? tripMs + SECOND + STALE_MS : Infinity);
}

/**
 * A clock that is out of bounds takes the lower one: a countdown may be late, but not early.
 * @param {number} earliestMs the server's time is at least this
 * @param {number} slackMs and at most this much more
 */
function keepWithin(earliestMs, slackMs) {
  const lowestMs = earliestMs - Date.now();
  isInDoubt = false;
  if (offsetMs >= lowestMs && offsetMs <= lowestMs + slackMs) return;
  offsetMs = lowestMs;
  isExact = false;
}

/**
 * Calls `draw` now, and then often enough for a display of seconds.
 * @param {AbortSignal} signal
 * @param {() => void} draw
 */
export function onTick(signal, draw) {
  if (signal.aborted) return;
  metronome.addEventListener("tick", () => draw(), { signal });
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
    if (Math.abs(gapMs - lastGapMs) > JUMP_MS) {
      isInDoubt = true;
      wake();
    }
    lastGapMs = gapMs;
  }, SECOND);
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
wakeOnJumps();
setInterval(() => metronome.dispatchEvent(new Event("tick")), TICK_MS);
