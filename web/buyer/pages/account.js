// Logging in and registering.

import { h } from "../../shared/dom.js";
import { remember } from "../memory.js";
import { noteOrdersOfLogin } from "../sale/own-order.js";
import { ask } from "../server.js";
import { t } from "../texts/index.js";
import {
  errorNotice, explain, field, form, newPasswordField, passwordInput, phoneInput,
} from "../views/forms.js";
import { verification } from "../views/verification.js";

/**
 * @param {AbortSignal} signal
 * @param {string} action "login" or "register"
 * @param {string} [origin] the page to return to
 */
export async function accountPage(signal, action, origin = "") {
  const isNew = action === "register";
  const phone = phoneInput();
  const password = passwordInput("password", isNew);
  const step = isNew ? verification(signal, phone, () => send({})) : undefined;
  const error = errorNotice();

  function submit() {
    return send({ password: password.value, code: step?.typedCode() });
  }

  /** @param {{ password?: string, code?: string }} secrets a registration without a code gets one */
  async function send(secrets) {
    error.textContent = "";
    const to = phone.value;
    const reply = await ask("POST", `/${action}`, { phone: to, ...secrets });
    if (signal.aborted) return;
    if (reply.body.verify) step?.noteSent(to);
    else if (reply.ok) await leave();
    else error.textContent = explain(reply);
  }

  async function leave() {
    remember("phone", phone.value);
    step?.forget();
    await noteOrdersOfLogin();
    if (!signal.aborted) location.replace(`#${origin || "/orders"}`);
  }

  const title = t(isNew ? "register" : "logIn");
  const other = `#/${isNew ? "login" : "register"}${origin}`;
  return h("div", { class: "narrow stack" },
    h("h1", { class: "intro" }, title),
    h("section", { class: "counter card" },
      form(submit,
        field(t("phone"), phone),
        isNew ? newPasswordField("newPassword", password) : field(t("password"), password),
        step?.view,
        error,
        h("button", { class: "button primary large" }, title))),
    h("a", { class: "aside", href: other }, t(isNew ? "haveAccount" : "needAccount")));
}
