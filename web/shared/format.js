// Money, numbers and times, in the reader's language and time zone.

import { minorDigits } from "./currencies.js";
import { locale } from "./i18n.js";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function formatMoney(minorUnits, currency) {
  const digits = minorDigits(currency);
  return (minorUnits / 10 ** digits).toLocaleString(locale, {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString(locale);
}

/**
 * @param {number} epochMs
 * @param {Intl.DateTimeFormatOptions} [extra] such as `second` or `timeZoneName`
 */
export function formatInstant(epochMs, extra = {}) {
  return new Date(epochMs).toLocaleString(locale, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    ...extra,
  });
}

/**
 * Rounds up, so that a countdown reaches zero at its instant and not a second before.
 * @param {number} ms
 */
export function splitDuration(ms) {
  const rounded = Math.max(0, Math.ceil(ms / SECOND)) * SECOND;
  return {
    days: Math.floor(rounded / DAY),
    hours: Math.floor((rounded % DAY) / HOUR),
    minutes: Math.floor((rounded % HOUR) / MINUTE),
    seconds: (rounded % MINUTE) / SECOND,
  };
}

/**
 * As `04:59`, or from an hour on as `26:04:59`.
 * @param {number} ms
 */
export function formatDuration(ms) {
  const { days, hours, minutes, seconds } = splitDuration(ms);
  const parts = days || hours ? [days * 24 + hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part) => `${part}`.padStart(2, "0")).join(":");
}
