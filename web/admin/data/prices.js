// Operators type prices in major units, and the API counts minor ones.

import { minorDigits } from "../../shared/currencies.js";

/**
 * Works on the digits, since 19.99 * 100 is not 1999. A comma is refused: it could separate either
 * thousands or decimals.
 * @param {string} text
 * @param {string} currency
 * @returns {number | null}
 */
export function toMinorUnits(text, currency) {
  const digits = minorDigits(currency);
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d*?)0*)?$/.exec(text.normalize("NFKC")) ?? [];
  return whole && fraction.length <= digits ? Number(whole + fraction.padEnd(digits, "0")) : null;
}

/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function toMajorUnits(minorUnits, currency) {
  const digits = minorDigits(currency);
  return (minorUnits / 10 ** digits).toFixed(digits);
}
