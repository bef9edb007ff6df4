import { translator } from "../../shared/i18n.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export const t = translator({ en, zh });

/**
 * The text for a name that the server chose, if there is one: a newer server may have more names.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function textIfAny(key, values) {
  return key in en ? t(/** @type {keyof typeof en} */ (key), values) : undefined;
}
