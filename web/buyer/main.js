// Shows the page that the URL's fragment names. Fragments need no rewriting by Apache or a CDN.

import { byId, fill } from "../shared/dom.js";
import { accountPage } from "./pages/account.js";
import { orderPage, ordersPage } from "./pages/orders.js";
import { salePage } from "./pages/sale.js";
import { salesPage } from "./pages/sales.js";
import { t } from "./texts/index.js";
import { spinner } from "./views/parts.js";

/** @typedef {(signal: AbortSignal, ...parts: string[]) => Promise<HTMLElement>} Page */

/** @type {[RegExp, Page][]} */
const ROUTES = [
  [/^#\/sale\/(\d+)$/, salePage],
  [/^#\/orders$/, ordersPage],
  [/^#\/orders\/([0-9a-f]+)$/, orderPage],
  [/^#\/(login|register)(\/.*)?$/, accountPage],
];

const main = byId("main");
let visit = new AbortController();

/** @param {AbortSignal} signal */
function loadPage(signal) {
  for (const [pattern, page] of ROUTES) {
    const match = pattern.exec(location.hash);
    if (match) return page(signal, ...match.slice(1));
  }
  return salesPage(signal);
}

/** A page's timers and retries end with its visit. */
async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  fill(main, spinner());
  const page = await loadPage(signal);
  if (signal.aborted) return;
  fill(main, page);
  document.title = `${page.querySelector("h1")?.textContent} · ${t("brand")}`;
}

byId("brand").textContent = t("brand");
byId("orders").textContent = t("myOrders");
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  show();
});
show();
