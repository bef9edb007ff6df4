// A code that the buyer has earned, and ways to keep it.

import { h } from "../../shared/dom.js";
import { ask } from "../server.js";
import { t } from "../texts/index.js";
import { explain, form } from "./forms.js";

/**
 * @param {{ event: number, coupon?: string }} order without a coupon if it goes only by SMS
 * @param {string} [phone] that claimed it
 */
export function voucher({ event, coupon }, phone) {
  const code = h("code", {}, coupon);
  const feedback = h("p", { class: "feedback muted", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(coupon ?? "");
      feedback.textContent = t("copied");
    } catch {
      // Plain HTTP and some apps' browsers have no clipboard API.
      getSelection()?.selectAllChildren(code);
      feedback.textContent = t(document.execCommand("copy") ? "copied" : "copyByHand");
    }
  }

  async function text() {
    const reply = await ask("POST", "/coupon", { id: event, phone });
    feedback.textContent = reply.ok ? t(reply.body.sent ? "texted" : "notTexted") : explain(reply);
  }

  const textButton = h("button", { class: "button" }, t(coupon ? "textMe" : "textAgain"));
  return h("div", { class: "stack" },
    coupon && h("p", { class: "voucher" }, h("span", {}, t("yourCode")), code),
    h("div", { class: "actions" },
      coupon && h("button", { class: "button primary", onclick: copy }, t("copy")),
      phone && form(text, textButton)),
    feedback);
}
