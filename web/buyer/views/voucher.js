// A code that the buyer has earned, and a way to copy it.

import { h } from "../../shared/dom.js";
import { t } from "../texts/index.js";

/** @param {string} coupon */
export function voucher(coupon) {
  const code = h("code", {}, coupon);
  const feedback = h("p", { class: "feedback muted", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(coupon);
      feedback.textContent = t("copied");
    } catch {
      // Plain HTTP and some apps' browsers have no clipboard API.
      getSelection()?.selectAllChildren(code);
      feedback.textContent = t(document.execCommand("copy") ? "copied" : "copyByHand");
    }
  }

  return h("div", { class: "stack" },
    h("p", { class: "voucher" }, h("span", {}, t("yourCode")), code),
    h("button", { class: "button primary", onclick: copy }, t("copy")),
    feedback);
}
