// A postal address, in the order in which its country writes it.

import { h } from "./dom.js";
import { locale } from "./i18n.js";

/**
 * @typedef {Record<"country" | "name" | "phone" | "city" | "line1", string>
 *   & Partial<Record<"region" | "district" | "line2" | "postalCode", string>>} Address
 */

const LARGEST_FIRST = ["CN", "HK", "MO", "TW", "JP", "KR"];
const countries = new Intl.DisplayNames(locale, { type: "region" });

/** @param {string} code */
export function countryName(code) {
  return countries.of(code) ?? code;
}

/** @param {string} country */
export function writesLargestFirst(country) {
  return LARGEST_FIRST.includes(country);
}

/** @param {Address} address */
export function addressLines(address) {
  const { country, name, phone, region, city, district, line1, line2, postalCode } = address;
  const place = writesLargestFirst(country)
    ? [[region, city, district], [line1, line2], [postalCode]]
    : [[line1], [line2], [district], [city, region, postalCode]];
  return [[name], [phone], ...place, [countryName(country)]]
    .map((parts) => parts.filter(Boolean).join(" "))
    .filter(Boolean)
    .flatMap((line, index) => [index > 0 && h("br"), h("bdi", {}, line)]);
}
