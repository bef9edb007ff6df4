// The fields of an address, which follow the country that is chosen.

import { countryName, writesLargestFirst } from "../../shared/address.js";
import { fill, h } from "../../shared/dom.js";
import { locale } from "../../shared/i18n.js";
import { recall } from "../memory.js";
import { input } from "../views/forms.js";
import { t } from "./texts/index.js";

/** @typedef {import("../../shared/address.js").Address} Address */
/** @typedef {Exclude<keyof Address, "country">} Part */

/** By the API's names, what a browser calls each when it fills a form in. */
const AUTOCOMPLETE = {
  name: "name",
  phone: "tel",
  region: "address-level1",
  city: "address-level2",
  district: "address-level3",
  line1: "address-line1",
  line2: "address-line2",
  postalCode: "postal-code",
};
/** @type {Part[]} */
const LARGEST_FIRST = ["region", "city", "district", "line1", "line2", "postalCode"];
/** @type {Part[]} */
const SMALLEST_FIRST = ["line1", "line2", "district", "city", "region", "postalCode"];
const NOT_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

/** @param {Partial<Address>} given */
export function addressFields(given) {
  const start = { phone: recall("phone"), ...given };
  const chosen = given.country ?? new Intl.Locale(locale).maximize().region;
  const country = h("select",
    { class: "input", id: "country", name: "country", autocomplete: "country", required: true },
    h("option"),
    countryCodes().map((code) =>
      h("option", { value: code, selected: code === chosen }, countryName(code))));
  const controls = Object.fromEntries(Object.entries(AUTOCOMPLETE).map(([name, token]) =>
    [name, input({
      name,
      type: name === "phone" ? "tel" : "text",
      autocomplete: token,
      value: start[/** @type {Part} */ (name)] ?? "",
    })]));
  const place = h("div", { class: "stack" });

  /** @param {Part} name */
  function field(name) {
    const control = controls[name];
    control.required = ["name", "phone", "city", "line1"].includes(name)
      || (name === "region" && country.value === "CN");
    const label = t(`address_${name}`);
    return h("label", { class: "field" },
      h("span", {}, control.required ? label : t("addressOptional", { label })), control);
  }

  function arrange() {
    fill(place, (writesLargestFirst(country.value) ? LARGEST_FIRST : SMALLEST_FIRST).map(field));
  }

  country.addEventListener("change", arrange);
  arrange();
  return [
    field("name"),
    field("phone"),
    h("div", { class: "field" }, h("label", { for: "country" }, t("address_country")), country),
    place,
  ];
}

/** Browsers can name a country but not list them. A former code, such as DD, is left out. */
function countryCodes() {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const { compare } = new Intl.Collator(locale);
  return letters.flatMap((first) => letters.map((second) => first + second))
    .filter((code) => countryName(code) !== code && !NOT_COUNTRIES.includes(code))
    .filter((code) => new Intl.Locale(`und-${code}`).region === code)
    .sort((one, other) => compare(countryName(one), countryName(other)));
}
