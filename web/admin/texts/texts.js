// The console's texts, in the operator's language.

import { translator } from "../../shared/i18n.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export const t = translator({ en, zh });

/**
 * The text for a name that the server chose, which a newer server may have more of.
 * @param {string} group
 * @param {string} name
 * @param {string} [fallback]
 * @param {Record<string, string | number>} [values]
 */
export function textFor(group, name, fallback = name, values = {}) {
  const key = `${group}.${name}`;
  return key in en ? t(/** @type {keyof typeof en} */ (key), values) : fallback;
}
