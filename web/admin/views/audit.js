// Who changed what, newest first.

import { h } from "../../shared/dom.js";
import { get } from "../data/requests.js";
import { formatMoment } from "../data/times.js";
import { t, textFor } from "../texts/texts.js";
import { formatChange, formatValue } from "../texts/values.js";
import { pager } from "../ui/pager.js";
import { emptyState, heading, linkButton } from "../ui/parts.js";

/** @import { AuditEntry, Change, Value } from "../data/types.js" */

const PAGE_SIZE = 50;
const COLUMNS = /** @type {const} */ (["time", "user", "action", "detail"]);

/** @type {import("../router.js").View} */
export async function auditView({ id, memory }) {
  const rows = h("tbody");

  /** @param {number} [before] */
  async function loadPage(before) {
    /** @type {{ audit: AuditEntry[] }} */
    const { audit } = await get("/admin/audit", { event: id, before, limit: PAGE_SIZE });
    rows.append(...audit.map(row));
    return audit[PAGE_SIZE - 1]?.id;
  }

  const more = await pager(t("audit.more"), memory, loadPage);
  const title = id
    ? heading(t("audit.ofEvent", { id }), linkButton(t("audit.all"), "#/audit"))
    : heading(t("nav.audit"));
  if (!rows.firstChild) return [title, emptyState(t("audit.none"), t("audit.noneHint"))];
  const head = h("thead", {}, h("tr", {}, COLUMNS.map((name) => h("th", {}, t(`audit.${name}`)))));
  return [title, h("table", { class: "card audit" }, head, rows), h("p", {}, more)];
}

/** @param {AuditEntry} entry */
function row({ time, user, action, event, detail }) {
  const link = !!event && h("a", { href: `#/events/${event}` }, t("event.name", { id: event }));
  // An entry has the currency only if that changed too.
  const currencies = typeof detail?.currency === "object" ? detail.currency : { from: "", to: "" };
  const details = Object.entries(detail ?? {}).map(([name, value]) =>
    h("p", {}, h("small", {}, textFor("field", name)), " ", describe(name, value, currencies)));
  return h("tr", {},
    h("td", {}, formatMoment(time)),
    h("td", {}, user),
    h("td", {}, h("strong", {}, textFor("action", action)), " ", link),
    h("td", {}, details));
}

/**
 * @param {string} name
 * @param {Value | Change} value
 * @param {Change} currencies
 */
function describe(name, value, currencies) {
  if (name === "order") return h("a", { href: `#/orders/${value}` }, `${value}`);
  if (typeof value !== "object") return formatValue(name, value);
  return formatChange(name, value, currencies);
}
