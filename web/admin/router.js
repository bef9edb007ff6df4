// Shows the view that the address's fragment names.

import { byId, fill, h } from "../shared/dom.js";
import { markSection } from "./frame.js";
import { t } from "./texts/texts.js";
import { button, failureNotice, heading } from "./ui/parts.js";

/**
 * @typedef {object} Visit
 * @property {string | undefined} id what the route's pattern captured
 * @property {URLSearchParams} query what follows a ? in the fragment
 * @property {Record<string, any>} memory for the view to write in, and to find again after Back
 * @property {AbortSignal} signal tells when the operator has left
 */

/** @typedef {(visit: Visit) => Promise<HTMLElement[]>} View */

/**
 * By entry of the browser's history. The entries hold only a key, because browsers write them to
 * disk, and a search may be for somebody's phone.
 * @type {Map<number, { scrollY: number, memory: Visit["memory"] }>}
 */
const places = new Map();

/** @param {[RegExp, View][]} routes */
export function startRouter(routes) {
  const outlet = byId("view");
  let visit = new AbortController();
  /** @type {ReturnType<typeof presentPlace> | null} null while a view loads */
  let shown = null;

  /** @param {boolean} takesFocus */
  async function show(takesFocus) {
    visit.abort();
    const { signal } = (visit = new AbortController());
    if (shown) shown.scrollY = scrollY;
    shown = null;
    const place = presentPlace();
    const { path, query } = readAddress();
    const [pattern, view] = routes.find(([each]) => each.test(path)) ?? [/^/, missingView];
    markSection(path.split("/")[0]);
    fill(outlet, h("p", { class: "loading muted" }, t("loading")));
    const id = pattern.exec(path)?.[1];
    const content = await view({ id, query, memory: place.memory, signal }).catch((error) => [
      heading(t("unopened")),
      failureNotice(error),
      h("p", {}, button(t("retry"), () => show(true))),
    ]);
    if (signal.aborted) return;
    fill(outlet, content);
    const title = outlet.querySelector("h1");
    document.title = `${title?.textContent} · ${t("title")}`;
    if (takesFocus) title?.focus({ preventScroll: true });
    scrollTo(0, place.scrollY);
    shown = place;
  }

  history.scrollRestoration = "manual"; // the browser would scroll before the view has loaded
  addEventListener("hashchange", () => show(true));
  show(false);
}

function presentPlace() {
  if (history.state === null) history.replaceState(Math.random(), "");
  const place = places.get(history.state) ?? { scrollY: 0, memory: {} };
  places.set(history.state, place);
  return place;
}

function readAddress() {
  const [path, ...rest] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: path.replace(/\/$/, "") || "events", query: new URLSearchParams(rest.join("&")) };
}

/** @type {View} */
async function missingView() {
  return [heading(t("missing.title"))];
}
