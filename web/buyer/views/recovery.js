// The way to a code for a winner whom the page does not know: in another browser, after clearing
// cookies, or sent back by a bank's app.

import { h } from "../../shared/dom.js";
import { recall } from "../memory.js";
import { askResult } from "../sale/claim.js";
import { ask, hasGateway } from "../server.js";
import { t } from "../texts/index.js";
import { errorNotice, explain, field, form, phoneInput } from "./forms.js";

/**
 * @param {import("../sale/catalogue.js").Sale} sale
 * @param {(reply: import("../server.js").Reply) => void} showOrder
 */
export function recovery(sale, showOrder) {
  const phone = phoneInput();
  const error = errorNotice();
  const feedback = h("p", { class: "feedback muted", role: "status" });

  /** /result knows the crowd's losers from memory, where /coupon would ask MySQL. */
  async function submit() {
    error.textContent = feedback.textContent = "";
    const whose = { id: sale.id, phone: phone.value.trim() };
    const result = await askResult(whose);
    if (result.ok) return showOrder(result);
    if (result.reason === "no_order" && sale.buyer === "phone" && sale.isListed) {
      feedback.textContent = t("noOrderForPhone");
      return;
    }
    const reply = await ask("POST", "/coupon", whose);
    if (reply.ok) feedback.textContent = t(reply.body.sent ? "textedIfWon" : "cannotTextCode");
    else error.textContent = explain(reply);
  }

  function ontoggle() {
    phone.value ||= recall("phone") ?? "";
  }

  const canText = hasGateway();
  return h("details", { class: "recovery", ontoggle },
    h("summary", {}, t(canText ? "textMyCode" : "findMyOrder")),
    canText
      ? form(submit,
        field(t("claimedWith"), phone),
        error,
        h("button", { class: "button" }, t("textCode")),
        feedback)
      : h("div", { class: "stack" },
        h("p", { class: "muted" }, t("cannotTextCode")),
        h("a", { class: "button", href: "#/orders" }, t("myOrders"))));
}
