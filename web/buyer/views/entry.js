// The forms that lead to a claim.

import { h } from "../../shared/dom.js";
import { formatInstant, MINUTE } from "../../shared/format.js";
import { onTick, serverNow } from "../clock.js";
import { remember } from "../memory.js";
import { askResult } from "../sale/claim.js";
import { loadPicture } from "../server.js";
import { t } from "../texts/index.js";
import { errorNotice, explain, field, form, input, phoneInput } from "./forms.js";
import { setText } from "./parts.js";

/** @typedef {import("../sale/catalogue.js").Sale} Sale */

/**
 * @typedef {object} EntryOptions
 * @property {string} [error]
 * @property {() => boolean} isOpen
 * @property {(phone?: string) => void} submit
 * @property {string} [label] of a button that does not claim
 */

/**
 * The one button. It is there before the start, so that the phone can be typed in good time.
 * @param {AbortSignal} signal
 * @param {Sale} sale
 * @param {EntryOptions} options
 */
export function entryForm(signal, sale, { error, isOpen, submit, label }) {
  const phone = sale.buyer === "phone" ? phoneInput() : undefined;
  const notice = errorNotice(error);
  const fine = h("p", { class: "fine" });
  // Not `disabled`, so that the keyboard's focus can wait on it.
  const button = h("button", { class: "button primary large" });
  let checked = "";

  /** At the start, a typo would cost the buyer their place. /result finds it from memory. */
  async function checkPhone() {
    const typed = phone?.value.trim();
    if (!typed || typed === checked || isOpen()) return;
    checked = typed;
    const reply = await askResult({ id: sale.id, phone: typed });
    if (checked === typed && reply.reason === "bad_request") setText(notice, explain(reply));
  }

  phone?.addEventListener("change", checkPhone);
  phone?.addEventListener("input", () => {
    remember("phone", phone.value);
    notice.textContent = checked = "";
  });
  onTick(signal, () => {
    // A refusal that said "not yet" is no longer true once the sale opens.
    const isOpening = isOpen() && button.getAttribute("aria-disabled") === "true";
    if (isOpening && notice.textContent === error) setText(notice, "");
    button.setAttribute("aria-disabled", `${!isOpen()}`);
    setText(button, label ?? (isOpen() ? t(sale.price ? "buy" : "claim") : waitingLabel(sale)));
    setText(fine, rules(sale));
  });
  return form(() => (isOpen() ? submit(phone?.value.trim()) : checkPhone()),
    phone && field(t("phone"), phone),
    notice,
    button,
    fine);
}

/** @param {Sale} sale */
function waitingLabel({ effectOn }) {
  return serverNow() < effectOn ? t("opensAt", { time: formatInstant(effectOn) }) : t("opensSoon");
}

/** @param {Sale} sale */
function rules({ buyer, reveal, payWithin = 0 }) {
  const minutes = Math.floor(payWithin / MINUTE);
  return [
    t(buyer === "phone" ? "onePerPhone" : "onePerPerson"),
    minutes > 0 && t("payWithin", { minutes }),
    reveal === "sms" && t("codeWillBeTexted"),
  ].filter(Boolean).join(" ");
}

/**
 * @param {Sale} sale
 * @param {object} options
 * @param {string} [options.phone]
 * @param {string} [options.error]
 * @param {(answer: string) => void} options.submit
 * @param {() => void} options.onRefused the server sent no picture
 */
export function captchaForm(sale, { phone, error, submit, onRefused }) {
  const sum = h("img", { alt: t("captchaAlt"), width: 200, height: 70, onerror: onRefused });
  const answer = input({ name: "captcha", inputmode: "numeric", autocomplete: "off" });

  function renew() {
    // Browsers reuse a picture of the same URL whatever its headers say.
    loadPicture(sum, "/captcha", { id: sale.id, phone, _: Math.random() });
    answer.value = "";
    answer.focus();
  }

  renew();
  return form(() => submit(answer.value),
    h("div", { class: "captcha" },
      sum,
      h("button", { class: "button", type: "button", onclick: renew }, t("captchaRenew"))),
    field(t("captchaLabel"), answer),
    errorNotice(error),
    h("button", { class: "button primary large" }, t("confirm")));
}
