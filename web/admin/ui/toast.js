// Telling how an action went.

import { byId, fill, h } from "../../shared/dom.js";
import { SECOND } from "../../shared/format.js";
import { t } from "../texts/texts.js";
import { button, failureNotice, notice } from "./parts.js";

const GOOD_NEWS_MS = 6 * SECOND;

/**
 * Good news goes by itself. With warnings it stays until it is dismissed.
 * @param {string} text
 * @param {string[]} [warnings] the server's
 */
export function announce(text, warnings = []) {
  const tone = warnings.length > 0 ? "warn" : "good";
  const lines = warnings.map((warning) => h("p", {}, warning));
  const toast = show(notice(tone, h("strong", {}, text), lines));
  if (tone === "good") setTimeout(() => toast.remove(), GOOD_NEWS_MS);
}

/** @param {string} text */
export function warn(text) {
  show(notice("warn", h("strong", {}, text)));
}

/**
 * A button that ignores clicks while its action runs, and tells if that failed.
 * @param {string} label
 * @param {() => Promise<unknown>} action
 */
export function actionButton(label, action) {
  const element = button(label, async ({ detail: clickCount }) => {
    // The second half of a double click on Pause would land on Resume.
    if (element.ariaDisabled || clickCount > 1) return;
    element.ariaDisabled = "true"; // `disabled` would drop the keyboard's focus
    try {
      await action();
    } catch (error) {
      show(failureNotice(error));
    } finally {
      element.ariaDisabled = null;
    }
  });
  return element;
}

/** @param {HTMLElement} toast */
function show(toast) {
  toast.append(h("button", { "aria-label": t("dismiss"), onclick: () => toast.remove() }, "×"));
  fill(byId("toast"), toast);
  return toast;
}
