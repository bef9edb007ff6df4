// Asking before an action.

import { h } from "../../shared/dom.js";
import { t } from "../texts/texts.js";
import { form } from "./form.js";
import { button } from "./parts.js";

/**
 * The dialog stays open, with what was typed, until `run` succeeds or the operator goes back.
 * @param {{ title: string, text: string, label: string, style?: "danger", field?: HTMLElement,
 *   run: (values: import("./form.js").Values) => Promise<unknown> }} question
 * @returns {Promise<boolean>} whether the action was done
 */
export function ask({ title, text, label, style, field, run }) {
  const close = () => dialog.close();
  const back = button(t("back"), close);
  // So that Enter, pressed once too often, does nothing that cannot be undone.
  back.autofocus = !field;
  const dialog = h("dialog", { class: "card", "aria-label": title });
  document.body.append(dialog);
  addEventListener("hashchange", close);
  return new Promise((resolve) => {
    /** @param {import("./form.js").Values} values */
    const runAndClose = async (values) => {
      await run(values);
      close();
      resolve(true);
    };
    const content = [h("h2", {}, title), h("p", { class: "muted" }, text), field];
    dialog.append(form({ label, style, beside: back, run: runAndClose }, content));
    dialog.addEventListener("close", () => {
      removeEventListener("hashchange", close);
      dialog.remove();
      resolve(false);
    });
    dialog.showModal();
  });
}
