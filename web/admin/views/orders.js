// Finding a buyer's orders.

import { fill, h } from "../../shared/dom.js";
import { get } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { field, input, select } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { emptyState, heading } from "../ui/parts.js";
import { orderCard } from "./order.js";

const KEYS = /** @type {const} */ (["phone", "coupon", "order"]);

/**
 * Only an order's number is ever in the address: a phone would stay in the browser's history.
 * @type {import("../router.js").View}
 */
export async function ordersView({ id }) {
  const count = h("p", { class: "visually-hidden", role: "status" });
  const results = h("div", { class: "stack" });

  /** @param {import("../ui/form.js").Values} values */
  async function search({ key, query }) {
    fill(results); // so that a failed search leaves nobody else's orders to act on
    const { orders } = await get("/admin/orders", { [key]: query });
    fill(count, t("orders.found", { count: orders.length }));
    if (orders.length > 0) fill(results, orders.map(orderCard));
    else fill(results, emptyState(t("orders.none"), t("orders.noneHint")));
  }

  const keys = select("key", KEYS.map((key) => [key, t(`orders.${key}`)]), id ? "order" : "phone");
  const searchForm = form(
    { label: t("orders.search"), run: search },
    field(t("orders.by"), keys),
    field(t("orders.query"), input("query", id, { type: "search", required: true })),
  );
  if (id) await search({ key: "order", query: id });
  else fill(results, emptyState(t("orders.start"), t("orders.startHint")));
  return [heading(t("nav.orders")), h("div", { class: "inline-form" }, searchForm), count, results];
}
