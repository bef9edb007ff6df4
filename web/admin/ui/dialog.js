// Asking before an action.

import { h } from "../../shared/dom.js";
import { t } from "../texts/texts.js";
import { form } from "./form.js";
import { button } from "./parts.js";

/**
 * The dialog stays open, with what was typed, until `run` succeeds or the operator goes back.
 * @param {{ title: string, text: string | Node, label: string, style?: "danger", field?: HTMLElement,
 *   run: (values: import("./form.js").Values) => Promise<unknown> }} question
 * @returns {Promise<boolean>} whether the action was done
 */
export async function ask({ title, text, label, style, field, run }) {
  const close = () => dialog.close();
  const back = button(t("back"), close);
  // So that Enter, pressed once too often, does nothing that cannot be undone.
  back.autofocus = !field;
  let succeeded = Promise.resolve(false);

  /** @param {import("./form.js").Values} values */
  function runAndClose(values) {
    const running = run(values);
    // Going back does not recall a request, so its outcome is still awaited.
    succeeded = running.then(() => true, () => false);
    return running.then(close);
  }

  const content = [h("h2", {}, title), h("p", { class: "muted" }, text), field];
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "card", "aria-label": title },
    form({ label, style, beside: back, run: runAndClose }, content));
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", close);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  removeEventListener("hashchange", close);
  dialog.remove();
  return succeeded;
}
