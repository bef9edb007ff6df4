// Logging in and registering.

import { fill, h } from "../../shared/dom.js";
import { remember } from "../memory.js";
import { noteOrdersOfLogin } from "../sale/own-order.js";
import { ask } from "../server.js";
import { t } from "../texts/index.js";
import { errorNotice, explain, field, form, input, phoneInput } from "../views/forms.js";

const PASSWORD_LENGTH_MIN = 8;

/**
 * @param {AbortSignal} signal
 * @param {string} action "login" or "register"
 * @param {string} [origin] the page to return to
 */
export async function accountPage(signal, action, origin = "") {
  const isNew = action === "register";
  const phone = phoneInput();
  const password = input({
    type: "password",
    name: "password",
    autocomplete: isNew ? "new-password" : "current-password",
    minlength: isNew && PASSWORD_LENGTH_MIN,
  });
  const code = input({ name: "code", inputmode: "numeric", autocomplete: "one-time-code" });
  const verification = h("div", { class: "stack" });
  const error = errorNotice();

  async function submit() {
    error.textContent = "";
    const fields = { phone: phone.value, password: password.value, code: code.value || undefined };
    const reply = await ask("POST", `/${action}`, fields);
    if (signal.aborted) return;
    if (reply.body.verify) askForCode();
    else if (reply.ok) leave();
    else error.textContent = explainRefusal(reply, isNew);
  }

  function askForCode() {
    const resend = h("button", { class: "button", type: "button", onclick: startOver });
    resend.textContent = t("textAgain");
    fill(verification,
      h("p", { class: "notice info", role: "status" }, t("verifySent", { phone: phone.value })),
      h("div", { class: "beside" }, field(t("verifyCode"), code), resend));
    code.focus();
  }

  function startOver() {
    code.value = "";
    submit();
  }

  async function leave() {
    remember("phone", phone.value);
    await noteOrdersOfLogin();
    location.replace(`#${origin || "/orders"}`);
  }

  const title = t(isNew ? "register" : "logIn");
  const other = `#/${isNew ? "login" : "register"}${origin}`;
  return h("div", { class: "narrow stack" },
    h("h1", { class: "intro" }, title),
    h("section", { class: "counter card" },
      form(submit,
        field(t("phone"), phone),
        field(t(isNew ? "newPassword" : "password", { length: PASSWORD_LENGTH_MIN }), password),
        verification,
        error,
        h("button", { class: "button primary large" }, title))),
    h("a", { class: "aside", href: other }, t(isNew ? "haveAccount" : "needAccount")));
}

/**
 * @param {import("../server.js").Reply} reply
 * @param {boolean} isNew
 */
function explainRefusal(reply, isNew) {
  if (reply.reason === "bad_login") return t(isNew ? "badCode" : "badLogin");
  return reply.reason === "conflict" ? t("phoneTaken") : explain(reply);
}
