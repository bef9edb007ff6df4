// The catalogue.

import { h } from "../../shared/dom.js";
import { formatMoney } from "../../shared/format.js";
import { get } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { emptyState, heading, linkButton, thumbnail } from "../ui/parts.js";

/** @type {import("../router.js").View} */
export async function goodsView() {
  const { goods } = await get("/admin/goods");
  return [
    heading(t("nav.goods"), linkButton(t("goods.new"), "#/goods/new", "primary")),
    goods.length === 0
      ? emptyState(t("goods.none"), t("goods.noneHint"))
      : h("ul", { class: "card rows" }, goods.map(row)),
  ];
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
