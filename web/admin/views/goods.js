// The catalogue.

import { h } from "../../shared/dom.js";
import { formatMoney, SECOND } from "../../shared/format.js";
import { poll } from "../data/poll.js";
import { get } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { emptyState, failureNotice, heading, linkButton, redraw, thumbnail } from "../ui/parts.js";

/** @type {import("../router.js").View} */
export async function goodsView({ signal }) {
  const problem = h("div", { role: "alert" });
  const list = h("div");

  async function refresh() {
    try {
      const { goods } = await get("/admin/goods");
      redraw(list, goods.length === 0
        ? emptyState(t("goods.none"), t("goods.noneHint"))
        : h("ul", { class: "card rows" }, goods.map(row)));
      redraw(problem);
    } catch (error) {
      redraw(problem, failureNotice(error));
    }
  }

  poll(refresh, 3 * SECOND, signal);
  const create = linkButton(t("goods.new"), "#/goods/new", "primary");
  return [heading(t("nav.goods"), create), problem, list];
}

/** @param {import("../data/types.js").Item} item */
function row({ id, name, desc, image, price, currency }) {
  return h(
    "li",
    {},
    thumbnail(image),
    h("div", { class: "summary" },
      h("a", { href: `#/goods/${id}` }, name),
      h("small", {}, t("goods.name", { id }), desc && ` · ${desc}`)),
    price > 0 && h("strong", {}, formatMoney(price, currency)),
  );
}
