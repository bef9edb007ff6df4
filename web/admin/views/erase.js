// Removing a person, at their request.

import { fill, h } from "../../shared/dom.js";
import { get, post } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { ask } from "../ui/dialog.js";
import { field, input, select } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { heading, notice } from "../ui/parts.js";
import { loadEntriesOf } from "./entry-parts.js";

const KEYS = /** @type {const} */ (["phone", "buyer"]);

/** @type {import("../router.js").View} */
export async function eraseView() {
  const outcome = h("div", { role: "status" });

  /**
   * The question counts orders and entries, so that a slip of the finger shows before it is final.
   * @param {import("../ui/form.js").Values} values
   */
  async function confirmAndErase({ key, person }) {
    fill(outcome);
    const [{ orders, next }, entries] = await Promise.all([
      get("/admin/orders", { [key]: person }), loadEntriesOf(key, person),
    ]);
    await ask({
      title: t("erase.question", { person }),
      text: t("erase.found", {
        count: `${orders.length}${next ? "+" : ""}`,
        entries: entries.length,
      }),
      label: t("erase.confirm"),
      style: "danger",
      async run() {
        const { erased } = await post("/admin/erase", { [key]: person });
        element.reset();
        fill(outcome, notice("good", t("erase.done", { count: erased })));
      },
    });
  }

  const element = form(
    { label: t("erase.review"), run: confirmAndErase },
    field(t("erase.by"), select("key", KEYS.map((key) => [key, t(`orders.${key}`)]))),
    field(t("erase.person"), input("person", "", { required: true })),
  );
  const hint = h("p", { class: "muted" }, t("erase.hint"));
  return [heading(t("erase.title")), hint, h("div", { class: "inline-form" }, element), outcome];
}
