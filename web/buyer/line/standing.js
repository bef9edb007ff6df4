// Where an entry stands, kept up to date for as long as it is shown.
//
// A million entrants may be looking at the time of the draw. Until /state, which a cache answers,
// says that the lot is drawn, they ask nothing. Each then asks at a moment of their own, and again
// ever more seldom; only those near the front of the line keep asking often.

import { fill, h } from "../../shared/dom.js";
import { formatCount, formatInstant, HOUR, MINUTE, SECOND } from "../../shared/format.js";
import { onTick, serverNow } from "../clock.js";
import { keepFresh } from "../refresh.js";
import { stateNow } from "../sale/terms.js";
import { ask, hasGateway, insist, isUndecided, jitter } from "../server.js";
import { errorNotice, explain, form } from "../views/forms.js";
import { browseLink, setText, statement } from "../views/parts.js";
import { askEntry, isOpen } from "./own-entry.js";
import { t } from "./texts/index.js";

/** @typedef {import("../sale/catalogue.js").Sale} Sale */
/** @typedef {import("../server.js").Reply} Reply */

const SPREAD_MS = 30 * SECOND;
const FRONT_POLL_MS = 10 * SECOND;
const POLL_MS_PER_PLACE = SECOND / 2;
const SLOWEST_POLL_MS = 5 * MINUTE;

/**
 * @param {AbortSignal} signal
 * @param {Sale} sale
 * @param {object} options
 * @param {import("./own-entry.js").Entry} options.entry open or lost
 * @param {string} [options.phone]
 * @param {(reply: Reply) => void} options.onChange its state has changed, or it is not theirs now
 * @param {() => void} options.startOver
 */
export function standingView(signal, sale, { entry, phone, onChange, startOver }) {
  const view = h("div", { class: "standing", "aria-live": "polite" });
  const request = () => askEntry(sale.id, phone);
  const isBeforeDraw = () => serverNow() < (sale.drawOn ?? 0);
  const placeTitle = () => t("placeTitle", { place: formatCount(entry.place ?? 0) });
  let drawing = new AbortController();
  let drawn = "";

  /** A new place is no new drawing, which would close the question about leaving. */
  function refresh() {
    const looks = `${[isBeforeDraw(), stateNow(sale), Boolean(entry.place)]}`;
    if (looks !== drawn) draw(Boolean(drawn));
    drawn = looks;
    const title = view.querySelector("h2");
    if (title && entry.place) setText(title, placeTitle());
  }

  /** @param {boolean} hasSaleChanged which every entrant's page sees at about the same time */
  function draw(hasSaleChanged) {
    drawing.abort();
    drawing = new AbortController();
    const hadFocus = view.contains(document.activeElement);
    fill(view, describe());
    if (hadFocus) view.querySelector("h2")?.focus({ preventScroll: true });
    let isNewsDue = hasSaleChanged;
    keepFresh(drawing.signal, () => {
      const waitMs = nextWaitMs(isNewsDue);
      isNewsDue = false;
      return waitMs;
    }, request, update);
  }

  /** @param {boolean} isNewsDue */
  function nextWaitMs(isNewsDue) {
    if (isBeforeDraw() || stateNow(sale) === "draw") return jitter(HOUR);
    if (isNewsDue) return Math.random() * SPREAD_MS;
    if (!isOpen(entry)) return jitter(HOUR);
    // Just after the draw, a place far back may be that of a winner who is about to be served.
    const byAgeMs = SPREAD_MS + serverNow() - (sale.drawOn ?? 0);
    const byPlaceMs = FRONT_POLL_MS + (entry.place ?? Infinity) * POLL_MS_PER_PLACE;
    return jitter(Math.min(byAgeMs, byPlaceMs, SLOWEST_POLL_MS));
  }

  /** @param {Reply} reply */
  function update(reply) {
    if (isUndecided(reply)) return;
    if (reply.body.state === entry.state && reply.body.entry === entry.entry) entry = reply.body;
    else onChange(reply);
  }

  function describe() {
    if (!isOpen(entry)) {
      return statement({ emblem: "flag", title: t("lostTitle"), text: t("lostText") },
        stateNow(sale) === "ended"
          ? browseLink()
          : h("button", { class: "button", onclick: startOver }, t("tryAgain")));
    }
    return statement(news(), h("p", { class: "fine" }, prospects(sale)), leaving());
  }

  /** @returns {Parameters<typeof statement>[0]} */
  function news() {
    if (entry.state === "waiting") {
      const text = t(!entry.place ? "lateText" : sale.drawOn ? "placeAfterDrawText" : "placeText");
      const title = entry.place ? placeTitle() : t("lateTitle");
      return { emblem: "person", tone: "info", title, text };
    }
    if (!isBeforeDraw()) {
      return { emblem: "spinner", tone: "info", title: t("drawingTitle"), text: t("drawingText") };
    }
    const text = t("enteredText", { time: formatInstant(sale.drawOn ?? 0) });
    return { emblem: "check", tone: "good", title: t("enteredTitle"), text };
  }

  function leaving() {
    const what = entry.state === "entered" ? "leaveDraw" : "leaveLine";
    const error = errorNotice();

    /** Not repeated by itself: by then, somebody else may be logged in at this browser. */
    async function leave() {
      error.textContent = "";
      const reply = await ask("POST", "/entries/leave", { id: sale.id, phone });
      if (!reply.ok && reply.reason !== "queued") error.textContent = explain(reply);
      const latest = reply.ok ? reply : await insist(signal, request);
      if (!signal.aborted) update(latest);
    }

    return h("details", {},
      h("summary", {}, t(what)),
      form(leave,
        h("p", { class: "muted" }, t(isBeforeDraw() ? "leaveDrawWarning" : "leaveLineWarning")),
        error,
        h("button", { class: "button" }, t("leaveConfirm"))));
  }

  signal.addEventListener("abort", () => drawing.abort());
  onTick(signal, refresh);
  return view;
}

/** @param {Sale} sale */
function prospects({ buyer, payWithin = 0 }) {
  const minutes = Math.floor(payWithin / MINUTE);
  const news = t(hasGateway() && buyer !== "apache" ? "willText" : "comeBack");
  return minutes > 0 ? `${news} ${t("payInTime", { minutes })}` : news;
}
