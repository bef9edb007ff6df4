// An event's entries, by state.

import { h } from "../../shared/dom.js";
import { get } from "../data/requests.js";
import { t } from "../texts/texts.js";
import { pager } from "../ui/pager.js";
import { emptyState, heading, linkButton } from "../ui/parts.js";
import { entryRow } from "./entry-parts.js";

const STATES = /** @type {const} */ (["entered", "waiting", "granted", "left", "lost"]);
const PAGE_SIZE = 50;

/** @type {import("../router.js").View} */
export async function entriesView({ id = "", query, memory }) {
  const state = STATES.find((each) => each === query.get("state"));
  const rows = h("ul", { class: "card entries" });

  /** @param {string} [after] */
  async function loadPage(after) {
    const params = { state, after, limit: PAGE_SIZE };
    /** @type {{ entries: import("../data/types.js").Entry[], next?: string }} */
    const { entries, next } = await get(`/admin/events/${id}/entries`, params);
    rows.append(...entries.map((entry) => entryRow(entry, "event")));
    return next;
  }

  const more = await pager(t("entries.more"), memory, loadPage);
  const filters = [undefined, ...STATES].map((each) => {
    const href = `#/events/${id}/entries${each ? `?state=${each}` : ""}`;
    const link = linkButton(t(each ? `entry.${each}` : "entries.all"), href);
    link.ariaCurrent = each === state ? "page" : null;
    return link;
  });
  return [
    heading(t("entries.ofEvent", { id }), linkButton(t("entries.back"), `#/events/${id}`)),
    h("div", { class: "actions filters" }, filters),
    rows.firstChild ? rows : emptyState(t("entries.none"), t("entries.noneHint")),
    h("p", {}, more),
  ];
}
