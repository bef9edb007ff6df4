// Times as operators type and read them: in the browser's zone, which is always named.

import { DAY, formatInstant, HOUR, MINUTE, SECOND } from "../../shared/format.js";

export const UNITS_MS = { seconds: SECOND, minutes: MINUTE, hours: HOUR, days: DAY };

/**
 * As `Asia/Shanghai, UTC+08:00`. Summer time makes the offset depend on the instant.
 * @param {number} epochMs
 */
export function zoneName(epochMs) {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  if (timeZone === "UTC") return timeZone;
  const offset = offsetMs(epochMs);
  const hoursAndMinutes = new Date(Math.abs(offset)).toISOString().slice(11, 16);
  return `${timeZone}, UTC${offset < 0 ? "−" : "+"}${hoursAndMinutes}`;
}

/**
 * As a datetime-local input has it.
 * @param {number} epochMs
 */
export function toWallClock(epochMs) {
  return new Date(epochMs + offsetMs(epochMs)).toISOString().replace(/(:00)?\.\d+Z$/, "");
}

/**
 * @param {string} text of a datetime-local input
 * @returns {number | null} null also for a time that the change to summer time skips
 */
export function fromWallClock(text) {
  const epochMs = new Date(text).getTime();
  return epochMs + offsetMs(epochMs) === Date.parse(`${text}Z`) ? epochMs : null;
}

/**
 * In the largest unit that needs no fraction.
 * @param {number} ms
 */
export function inLargestUnit(ms) {
  const units = /** @type {const} */ (["days", "hours", "minutes"]);
  const unit = units.find((each) => ms % UNITS_MS[each] === 0) ?? "seconds";
  return { amount: ms / UNITS_MS[unit], unit };
}

/**
 * For records: from the year to the second.
 * @param {number} epochMs
 */
export function formatMoment(epochMs) {
  return formatInstant(epochMs, { second: "2-digit", year: "numeric" });
}

/** @param {number} epochMs */
function offsetMs(epochMs) {
  return -new Date(epochMs).getTimezoneOffset() * MINUTE;
}
