// Password fields, and changing the password of the account that is logged in.

import { fill, h } from "../../shared/dom.js";
import { ask, askState, hasGateway, insist, isUndecided } from "../server.js";
import { t as shared } from "../texts/index.js";
import { errorNotice, explain, field, form, input } from "../views/forms.js";
import { backLink, statement } from "../views/parts.js";
import { t } from "./texts/index.js";

const LOGIN = "#/login/password";
const PASSWORD_LENGTH_MIN = 8;

/**
 * @param {string} name
 * @param {boolean} isNew
 */
export function passwordInput(name, isNew) {
  const autocomplete = isNew ? "new-password" : "current-password";
  return input({ type: "password", name, autocomplete, minlength: isNew && PASSWORD_LENGTH_MIN });
}

/**
 * @param {"newPassword" | "otherPassword"} label
 * @param {HTMLInputElement} control
 */
export function newPasswordField(label, control) {
  return field(t(label, { length: PASSWORD_LENGTH_MIN }), control);
}

/** @param {AbortSignal} signal */
export async function passwordPage(signal) {
  const [me] = await Promise.all([insist(signal, () => ask("GET", "/me")), askState({})]);
  if (!me.ok && !signal.aborted) location.replace(LOGIN);
  const old = passwordInput("old", false);
  const chosen = passwordInput("new", true);
  const error = errorNotice();
  let mayBeChanged = false;

  /** @param {string} present */
  const change = (present) => ask("POST", "/password", { old: present, new: chosen.value });

  async function submit() {
    error.textContent = "";
    let reply = await change(old.value);
    // If only the reply to the last try was lost, the new password is the present one already.
    if (reply.reason === "bad_login" && mayBeChanged) reply = await change(chosen.value);
    mayBeChanged ||= isUndecided(reply);
    if (signal.aborted) return;
    if (reply.ok) showDone();
    else if (reply.reason === "login_required") location.replace(LOGIN);
    else error.textContent = reply.reason === "bad_login" ? t("badOldPassword") : explain(reply);
  }

  function showDone() {
    const words = { title: t("passwordChanged"), text: t("passwordChangedText") };
    fill(card, statement({ emblem: "check", tone: "good", ...words }));
    card.querySelector("h2")?.focus();
  }

  const card = h("section", { class: "counter card" },
    form(submit,
      // Tells a password manager whose password this is.
      h("input", { hidden: true, autocomplete: "username", value: me.body.phone }),
      field(t("oldPassword"), old),
      newPasswordField("otherPassword", chosen),
      error,
      h("button", { class: "button primary large" }, shared("changePassword"))));
  return h("div", { class: "narrow stack" },
    backLink("#/orders", shared("myOrders")),
    h("h1", {}, shared("changePassword")),
    card,
    hasGateway() && h("a", { class: "aside", href: "#/reset" }, t("noOldPassword")));
}
