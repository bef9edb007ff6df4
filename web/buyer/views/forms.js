// Fields and forms.

import { h } from "../../shared/dom.js";
import { formatWait } from "../../shared/format.js";
import { recall } from "../memory.js";
import { t, textIfAny } from "../texts/index.js";

/**
 * @param {string} label
 * @param {HTMLInputElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {Record<string, string | number | boolean>} attributes */
export function input(attributes) {
  return h("input", { class: "input", required: true, ...attributes });
}

export function phoneInput() {
  return input({ type: "tel", name: "phone", autocomplete: "tel", value: recall("phone") ?? "" });
}

/**
 * Hidden while it is empty.
 * @param {string} [text]
 */
export function errorNotice(text) {
  return h("p", { class: "notice bad", role: "alert" }, text);
}

/**
 * A refusal in words: those for the rule that was broken, or else those for its reason.
 * @param {import("../server.js").Reply} reply
 */
export function explain({ reason, body: { detail }, retryAfterMs }) {
  return textIfAny(`rule_${detail?.rule}`, detail)
    ?? textIfAny(`refused_${reason}`, { when: formatWait(retryAfterMs) })
    ?? t("refused_no_reply");
}

/**
 * A form that ignores a second tap while the first is at work.
 * @param {() => unknown} submit
 * @param {import("../../shared/dom.js").Children[]} children
 */
export function form(submit, ...children) {
  const element = h("form", { class: "stack", onsubmit }, ...children);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.classList.contains("busy")) return;
    element.classList.add("busy");
    await submit();
    element.classList.remove("busy");
  }

  return element;
}
