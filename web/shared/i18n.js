// Translation into the first of the browser's languages that the pages speak.

/** @typedef {"en" | "zh"} Language */

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";

/** @type {Language} */
export const language = /^zh/i.test(preferred) ? "zh" : "en";

/** For numbers and dates. English keeps its region, as the order of day and month depends on it. */
export const locale = language === "zh" ? "zh-CN" : preferred;

document.documentElement.lang = locale;

/**
 * A shop's own texts, which it writes into the page's HTML so that they need no build.
 * @type {Record<PropertyKey, string | undefined>}
 */
const wording = JSON.parse(document.getElementById("wording")?.textContent ?? "{}")[language] ?? {};

/**
 * Makes `t(key, values)`, which fills the text's `{placeholders}`. The type checker makes sure that
 * each key exists, and in every language.
 * @template {Record<string, string>} Texts
 * @param {{ en: Texts, zh: Record<keyof NoInfer<Texts>, string> }} catalogues
 * @returns {(key: keyof Texts, values?: Record<string, string | number>) => string}
 */
export function translator(catalogues) {
  return (key, values = {}) => {
    const text = wording[key] ?? catalogues[language][key];
    return text.replace(/\{(\w+)\}/g, (whole, name) => `${values[name] ?? whole}`);
  };
}
