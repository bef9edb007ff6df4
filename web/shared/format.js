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
 * With its year, unless that is the present one.
 * @param {number} epochMs
 * @param {Intl.DateTimeFormatOptions} [extra] such as `second` or `timeZoneName`
 */
export function formatInstant(epochMs, extra = {}) {
  const instant = new Date(epochMs);
  return instant.toLocaleString(locale, {
    year: instant.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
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
 * As `04:59`, from an hour on as `02:04:59`, and from a day on as `399 days 02:04:59`.
 * @param {number} ms
 */
export function formatDuration(ms) {
  const { days, hours, minutes, seconds } = splitDuration(ms);
  const parts = days || hours ? [hours, minutes, seconds] : [minutes, seconds];
  const clock = parts.map((part) => `${part}`.padStart(2, "0")).join(":");
  if (!days) return clock;
  return `${days.toLocaleString(locale, { style: "unit", unit: "day" })} ${clock}`;
}

/**
 * As `in 5 minutes`. Rounds up, so that whoever waits that long is not refused again.
 * @param {number} ms
 */
export function formatWait(ms) {
  const words = new Intl.RelativeTimeFormat(locale);
  if (ms > 2 * HOUR) return words.format(Math.ceil(ms / HOUR), "hour");
  if (ms > MINUTE) return words.format(Math.ceil(ms / MINUTE), "minute");
  return words.format(Math.max(1, Math.ceil(ms / SECOND)), "second");
}
