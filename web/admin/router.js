// Shows the view that the address's fragment names.

import { byId, fill, h } from "../shared/dom.js";
import { markSection } from "./frame.js";
import { t } from "./texts/texts.js";
import { button, failureNotice, heading } from "./ui/parts.js";

/**
 * @callback View
 * @param {{ id: string | undefined, signal: AbortSignal }} visit `id` is what the route's pattern
 *   captured, and `signal` tells when the operator has left
 * @returns {Promise<HTMLElement[]>}
 */

/** @param {[RegExp, View][]} routes */
export function startRouter(routes) {
  const outlet = byId("view");
  let visit = new AbortController();

  /** @param {boolean} takesFocus */
  async function show(takesFocus) {
    visit.abort();
    const { signal } = (visit = new AbortController());
    const path = location.hash.replace(/^#\/?/, "") || "events";
    const [pattern, view] = routes.find(([each]) => each.test(path)) ?? [/^/, missingView];
    markSection(path.split("/")[0]);
    fill(outlet, h("p", { class: "loading muted" }, t("loading")));
    const content = await view({ id: pattern.exec(path)?.[1], signal }).catch((error) => [
      heading(t("unopened")),
      failureNotice(error),
      h("p", {}, button(t("retry"), () => show(true))),
    ]);
    if (signal.aborted) return;
    fill(outlet, content);
    const title = outlet.querySelector("h1");
    document.title = `${title?.textContent} · ${t("title")}`;
    if (takesFocus) title?.focus();
  }

  addEventListener("hashchange", () => show(true));
  show(false);
}

/** @type {View} */
async function missingView() {
  return [heading(t("missing.title"))];
}
