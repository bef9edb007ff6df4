// A draw's progress, and the line behind it or behind a sold-out sale.

import { h } from "../../../shared/dom.js";
import { formatCount, SECOND } from "../../../shared/format.js";
import { poll } from "../../data/poll.js";
import { asFailure, Failure, get } from "../../data/requests.js";
import { formatMoment } from "../../data/times.js";
import { t } from "../../texts/texts.js";
import { badge, facts, notice, panel, redraw } from "../../ui/parts.js";
import { awaitsLot, waitingIn } from "../event-parts.js";
import { buyerOf } from "../order.js";

/** @import { Draw, Entry, Line, Sale } from "../../data/types.js" */

const HEAD_LENGTH = 5;

/**
 * The counts come with the event. The head of the line and the commitment need MySQL.
 * @param {AbortSignal} signal
 */
export function linePanels(signal) {
  // Drawn apart, so that a new entry does not unselect the commitment as it is being copied.
  const [counts, lot] = [h("div"), h("div")];
  const element = h("div", { class: "thirds", hidden: true }, counts, lot);
  /** @type {Sale | undefined} */
  let shown;
  /** @type {{ entries: Entry[] } | Failure | undefined} */
  let head;
  /** @type {Draw | Failure | undefined} */
  let draw;

  /** @param {Sale} sale */
  function show(sale) {
    const isFirst = !shown;
    shown = sale;
    render();
    if (isFirst) poll(refresh, 2 * SECOND, signal);
  }

  async function refresh() {
    if (!shown?.line) return;
    const { id, mode } = shown;
    const hasHead = waitingIn(shown) > 0 && !awaitsLot(shown);
    const params = { state: "waiting", limit: HEAD_LENGTH };
    [head, draw] = await Promise.all([
      hasHead ? get(`/admin/events/${id}/entries`, params).catch(asFailure) : undefined,
      mode === "draw" ? get(`/draws/${id}`).catch(asFailure) : undefined,
    ]);
    render();
  }

  function render() {
    element.hidden = !shown?.line;
    if (!shown?.line) return;
    redraw(counts, linePanel(shown, shown.line, head));
    redraw(lot, shown.mode === "draw" && drawPanel(shown, draw));
  }

  return { element, show };
}

/**
 * @param {Sale} sale
 * @param {Line} line
 * @param {{ entries: Entry[] } | Failure} [head]
 */
function linePanel(sale, { entries, queued }, head) {
  const { id, state, maxEntries, waitlist } = sale;
  const waiting = waitingIn(sale);
  /** @type {[string, number][]} */
  const counts = [
    [t("line.entries"), entries],
    [t("stock.queued"), queued],
  ];
  if (!awaitsLot(sale)) counts.splice(1, 0, [t("entry.waiting"), waiting]);
  const figures = counts.map(([name, count]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, formatCount(count))));
  const isRunning = state !== "ended";
  const isFull = maxEntries !== undefined && entries >= maxEntries;
  return panel(
    t("line.title"),
    h("a", { href: `#/events/${id}/entries` }, t("line.list")),
    h("dl", { class: "figures line" }, figures),
    state === "paused" && notice("warn", t(awaitsLot(sale) ? "line.pausedDraw" : "line.paused")),
    isRunning && isFull && notice("warn", t("line.full", { max: formatCount(maxEntries) })),
    isRunning && !waitlist && h("small", {}, t("line.off")),
    waiting > 0 && head && headOfLine(head),
  );
}

/** @param {{ entries: Entry[] } | Failure} head */
function headOfLine(head) {
  if (head instanceof Failure) return h("small", {}, t("line.unknown"));
  const rows = head.entries.map((entry) =>
    entry.place !== undefined &&
      /** @type {[string, string]} */ ([t("entry.place", { place: entry.place }), buyerOf(entry)]));
  return facts(...rows);
}

/**
 * @param {Sale} sale
 * @param {Draw | Failure} [draw]
 */
function drawPanel({ id, drawOn = 0, closed, state, line }, draw) {
  const stage = line?.stage ?? "open";
  const isCalledOff = closed && stage === "open";
  const isEarly = state === "scheduled" && stage === "open";
  const known = draw instanceof Failure ? undefined : draw;
  const verdict =
    (isCalledOff && badge("plain", t("draw.calledOff"))) ||
    (!isEarly && badge(stage === "served" ? "good" : "info", t(`stage.${stage}`)));
  return panel(
    t("mode.draw"),
    verdict,
    !closed && h("small", {}, t(`stage.${stage}Hint`)),
    facts(
      [t("field.drawOn"), formatMoment(drawOn)],
      known?.count !== undefined && [t("draw.count"), formatCount(known.count)],
      !!known && [t("draw.beacon"), t(known.chain ? "draw.withBeacon" : "draw.noBeacon")],
      !!known && [t("draw.commitment"), h("code", {}, known.commitment)],
    ),
    h("small", {}, t(draw instanceof Failure ? "needsMysql" : "draw.commitmentHint")),
    h("a", { href: `/#/draws/${id}`, target: "_blank" }, t("draw.check")),
  );
}
